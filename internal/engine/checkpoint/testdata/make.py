"""Write the files that checkpoint_test.go reads into this folder, with PyTorch's own writers."""

from pathlib import Path

import safetensors.torch
import torch

here = Path(__file__).parent
base = torch.arange(24.0)
state = {
    "whole": base.view(2, 3, 4),
    "tied": base.view(2, 3, 4),
    "offset": base[20:],
    "transposed": base[:6].view(2, 3).T,
    "strided": base.view(4, 6)[1::2, 1::3],
    "expanded": base[5:7].expand(2, 2),
    "scalar": base[7],
    "empty": torch.zeros(0, 3),
    "parameter": torch.nn.Parameter(torch.tensor([1.5, -2])),
    "float16": torch.tensor([-1.5, 65504, 2**-24, 2**-14, float("inf")], dtype=torch.float16),
    "bfloat16": torch.tensor([-1.5, 2**100], dtype=torch.bfloat16),
    "float64": torch.tensor([0.25, -3], dtype=torch.float64),
    "position_ids": torch.arange(4).expand(1, -1),
    "mask": torch.tensor([True, False, True]),
}
torch.save(state, here / "zip.bin")
torch.save(state, here / "protocol4.bin", pickle_protocol=4)
# Module.state_dict gives an OrderedDict with an attribute.
ordered = torch.nn.Identity().state_dict()
ordered.update(state)
torch.save(ordered, here / "stream.bin", _use_new_zipfile_serialization=False)
copies = {name: tensor.detach().contiguous().clone() for name, tensor in state.items()}
safetensors.torch.save_file(copies, here / "model.safetensors", metadata={"format": "pt"})
torch.save(torch.nn.Linear(1, 1), here / "module.bin")
