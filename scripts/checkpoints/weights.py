"""Random weights, and the files that hold them."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
import transformers
from transformers.models.marian.modeling_marian import (
    MarianSinusoidalPositionalEmbedding,
)

from .vocabularies import write_json

State = dict[str, torch.Tensor]
TOKEN_EMBEDDINGS = re.compile(r"(shared|embed_tokens|lm_head)\.weight")


@dataclass(frozen=True)
class Storage:
    """How a checkpoint's tensors are saved."""

    container: str = "safetensors"  # or "zip" or "stream", the two forms of a .bin
    dtype: torch.dtype = torch.float32
    shards: int = 1
    absent: str = "embed_tokens|lm_head"  # a pattern of names that are left out
    wrong_head: bool = False
    old_bert: bool = False  # gamma and beta for a norm's weight and bias, and position_ids


def spread(name: str, shape: torch.Size, config: Any) -> float:
    """Give a standard deviation under which every part of the model moves its output."""
    unit = 1 / math.sqrt(shape[-1])
    if len(shape) == 1 or name == "final_logits_bias":
        return 0.1 if name.endswith(".bias") else 0.3
    if "relative_attention_bias" in name:
        return 1.5
    if TOKEN_EMBEDDINGS.search(name):
        tied_t5 = config.model_type == "t5" and config.tie_word_embeddings
        return 2.0 if tied_t5 else 2 * unit
    if "embed_positions" in name:
        return 1.5 if config.scale_embedding else 2 * unit
    if "embeddings" in name:
        return 1.0
    if name.endswith(".q.weight") and config.model_type == "t5":
        return 1.5 * unit / math.sqrt(config.d_kv)  # T5 leaves attention unscaled
    if re.search(r"(out_proj|fc2|\.o|\.wo)\.weight", name):
        return 0.6 * unit  # or deep layers would forget the token
    return 1.5 * unit


def random_state(config: Any, storage: Storage, seed: int) -> State:
    """Fill every tensor that Transformers has for a config. Tied names share one tensor."""
    with torch.device("meta"):
        model = getattr(transformers, config.architectures[0])(config)
    generator = torch.Generator().manual_seed(seed)
    drawn: dict[int, torch.Tensor] = {}

    def draw(name: str, shape: torch.Size) -> torch.Tensor:
        if config.model_type == "marian" and "embed_positions" in name:
            table = MarianSinusoidalPositionalEmbedding(*shape)
            table._init_weight()
            return table.weight.detach().to(storage.dtype)
        is_gain = len(shape) == 1 and name.endswith(".weight")
        tensor = torch.empty(shape).normal_(float(is_gain), spread(name, shape, config), generator=generator)
        if is_gain and name.startswith(("decoder.", "model.decoder.")):
            # With all gains positive, a tied output layer repeats its input for ever.
            tensor[torch.randperm(len(tensor), generator=generator)[::2]] *= -1
        if config.model_type == "marian" and TOKEN_EMBEDDINGS.search(name):
            tensor[config.pad_token_id] = 0
        return tensor.to(storage.dtype)

    state = {}
    for name, tensor in model.state_dict(keep_vars=True).items():
        if id(tensor) not in drawn:
            drawn[id(tensor)] = draw(name, tensor.shape)
        if not re.search(storage.absent, name):
            state[name] = drawn[id(tensor)]
    if storage.wrong_head:
        state["lm_head.weight"] = draw("lm_head.weight", model.lm_head.weight.shape)
    if storage.old_bert:
        state = {k.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): v for k, v in state.items()}
        state["bert.embeddings.position_ids"] = torch.arange(config.max_position_embeddings).expand(1, -1)
    return state


def save(folder: Path, state: State, storage: Storage) -> None:
    stem, extension = ("model", "safetensors") if storage.container == "safetensors" else ("pytorch_model", "bin")
    weight_map: dict[str, str] = {}
    for shard in range(storage.shards):
        part = dict(list(state.items())[shard :: storage.shards])
        number = f"-{shard + 1:05}-of-{storage.shards:05}" if storage.shards > 1 else ""
        path = folder / f"{stem}{number}.{extension}"
        if storage.container == "safetensors":
            safetensors.torch.save_file(part, path, metadata={"format": "pt"})
        else:
            torch.save(part, path, _use_new_zipfile_serialization=storage.container == "zip")
        weight_map |= dict.fromkeys(part, path.name)
    if storage.shards > 1:
        metadata = {"total_size": sum(tensor.nbytes for tensor in state.values())}
        write_json(folder / f"{stem}.{extension}.index.json", {"metadata": metadata, "weight_map": weight_map})
