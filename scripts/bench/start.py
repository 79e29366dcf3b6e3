"""Times one line from start to exit, with an empty cache of packed models and with a warm one."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from engine import MULTILINGUAL, T5_PROMPT, converted
from huggingface_hub import hf_hub_download
from measure import ours, peer
from transformers import AutoTokenizer

LINE = "The bridge opened on March 2, 1931."


def reading_time(model: str) -> float:
    """The least that packing can cost: one pass over the weights."""
    path, start = hf_hub_download(model, "model.safetensors"), time.perf_counter()
    with open(path, "rb") as file:
        while file.read(1 << 20):
            pass
    return time.perf_counter() - start


def run(binary: Path) -> None:
    print("| One line | Cold seconds | Reading the weights | Warm seconds | CTranslate2, with its start |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        line = Path(scratch, "line")
        line.write_text(LINE + "\n")
        for name, model, arguments in (
            ("`translate --plain`, t5-small", "google-t5/t5-small", ["translate", "--plain", "--to=de", "--model=google-t5/t5-small"]),
            ("`translate --plain`, t5-base", "google-t5/t5-base", ["translate", "--plain", "--to=de", "--model=google-t5/t5-base"]),
            ("`score`, multilingual", MULTILINGUAL, ["score", "--to=de", "--scores=multilingual", str(line), str(line)]),
        ):
            ours(binary, arguments, [LINE])  # Downloads the model.
            with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, XINFOTABS_CACHE=cache):
                cold, *warm = (ours(binary, arguments, [LINE]).seconds for _ in range(6))
            tokenizer, folder = AutoTokenizer.from_pretrained(model), converted(model)
            start = time.perf_counter()
            if model == MULTILINGUAL:
                peer("ct2_multilingual", model=folder, ids=tokenizer([LINE, LINE]).input_ids)
            else:
                peer("ct2_translate", model=folder, pieces=[tokenizer.tokenize(T5_PROMPT + LINE, add_special_tokens=True)], search={"beam_size": 4})
            theirs = time.perf_counter() - start
            print(f"| {name} | {cold:.2f} | {reading_time(model):.2f} | {sorted(warm)[2]:.2f} | {theirs:.2f} |", flush=True)
    print()
