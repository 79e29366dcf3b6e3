"""Times the engine beside CTranslate2 and the Python scorers, through `translate --plain` and `score`."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ctranslate2
import sacrebleu
from corpus import Corpus
from measure import Run, ours, peer, side_by_side
from transformers import AutoTokenizer

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
PARAPHRASE = "sentence-transformers/all-mpnet-base-v2"
BERTSCORE = "google-bert/bert-base-multilingual-cased"
T5_PROMPT = "translate English to German: "
MAX_TOKENS = 256
FIXED_TOKENS = 32
# Converted and generated models are kept here between runs.
MODELS = Path(tempfile.gettempdir(), "xinfotabs-bench")
TOKENIZERS = {"marian-base": "opus-mt-tc-big-fr-en", "m2m100-418M": "m2m100_418M"}


def converted(model: str) -> str:
    folder = MODELS / re.sub(r"\W", "-", model)
    if not (folder / "model.bin").exists():
        ctranslate2.converters.TransformersConverter(model).convert(str(folder), quantization="int8", force=True)
    return str(folder)


def full_size(shape: str, corpus: Corpus) -> Path:
    """Random weights never end a translation sensibly, so the checkpoint is told to write a fixed number of tokens."""
    folder = MODELS / shape
    if not folder.exists():
        script = Path(__file__).parents[1] / "random_checkpoints.py"
        subprocess.run([sys.executable, script, "full", shape, folder, "--tokenizer", corpus.folder / "tokenizers" / TOKENIZERS[shape]], check=True)
        rules = folder / "generation_config.json"
        rules.write_text(json.dumps(json.loads(rules.read_text()) | {"min_new_tokens": FIXED_TOKENS}))
    return folder


def print_row(work: str, runs: list[Run], tokens: list[int], quality: str) -> None:
    us, them = (count / run.seconds for count, run in zip(tokens, runs, strict=True))
    memory = " / ".join(f"{run.megabytes:,.0f}" for run in runs)
    print(f"| {work} | {us:,.0f} / {them:,.0f} | {us / them:.2f}x | {memory} | {quality} |", flush=True)


@dataclass
class Bench:
    binary: Path
    corpus: Corpus
    rounds: int

    def race(self, arguments: list[str], lines: list[str], rival: Callable[[], Run], warm_up: list[str]) -> list[Run]:
        ours(self.binary, warm_up, lines[:1])  # Downloads and packs the model.
        return side_by_side(self.rounds, partial(ours, self.binary, arguments, lines), rival)

    def translate(self, work: str, model: str, beam: int, lines: list[str], references: list[str] | None) -> None:
        tokenizer = AutoTokenizer.from_pretrained(model)
        pieces = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer([T5_PROMPT + line for line in lines]).input_ids]
        arguments = ["translate", "--plain", "--to=de", f"--model={model}", f"--beam={beam}", f"--max-tokens={MAX_TOKENS}"]
        search = {"beam_size": beam, "max_decoding_length": MAX_TOKENS}
        runs = self.race(arguments, lines, partial(peer, "ct2_translate", model=converted(model), pieces=pieces, search=search), arguments)
        theirs = tokenizer.batch_decode([tokenizer.convert_tokens_to_ids(row) for row in runs[1].results], skip_special_tokens=True)
        outputs = [runs[0].results, theirs]
        quality = "chrF " + " / ".join(f"{sacrebleu.corpus_chrf(o, [references]).score:.1f}" for o in outputs) if references else ""
        print_row(work, runs, [sum(map(len, tokenizer(output).input_ids)) for output in outputs], quality)

    def shape(self, work: str, shape: str, beam: int, source: str, lines: list[str]) -> None:
        model, target = full_size(shape, self.corpus), "de"
        tokenizer = AutoTokenizer.from_pretrained(model, src_lang=source)
        pieces = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(lines).input_ids]
        search: dict[str, object] = {"beam_size": beam, "min_decoding_length": FIXED_TOKENS, "max_decoding_length": FIXED_TOKENS}
        if hasattr(tokenizer, "get_lang_token"):
            search["target_prefix"] = [[tokenizer.get_lang_token(target)]] * len(lines)
        arguments = ["translate", "--plain", f"--from={source}", f"--to={target}", f"--model={model}", f"--beam={beam}", f"--max-tokens={FIXED_TOKENS}"]
        runs = self.race(arguments, lines, partial(peer, "ct2_translate", model=converted(str(model)), pieces=pieces, search=search), arguments)
        print_row(work, runs, [FIXED_TOKENS * len(lines)] * 2, "")

    def score(self, work: str, name: str, model: str, rival: str, to: str, sources: list[str], targets: list[str]) -> None:
        tokenizer = AutoTokenizer.from_pretrained(model)
        ids = tokenizer(sources + targets, truncation=True, max_length=128 if model == MULTILINGUAL else 512).input_ids
        job = {"model": converted(model), "ids": ids} if rival.startswith("ct2") else {"model": model, "sources": sources, "targets": targets}
        with tempfile.TemporaryDirectory() as folder:
            files = {"source": sources, "target": targets, "one": sources[:1]}
            for file, lines in files.items():
                Path(folder, file).write_text("\n".join(lines) + "\n", encoding="utf-8")
            command = ["score", f"--to={to}", f"--scores={name}", f"--scorer={name}={model}"]
            arguments, warm_up = [*command, f"{folder}/source", f"{folder}/target"], [*command, f"{folder}/one", f"{folder}/one"]
            runs = self.race(arguments, [], partial(peer, rival, **job), warm_up)
        gaps = [abs(float(row.split("\t")[0]) - value) for row, value in zip(runs[0].results[1:], runs[1].results, strict=True)]
        print_row(work, runs, [sum(map(len, ids))] * 2, f"{sum(gaps) / len(gaps):.4f} apart")


def translation_rows(bench: Bench) -> dict[str, Callable[[str], None]]:
    corpus, rows = bench.corpus, dict[str, Callable[[str], None]]()
    small, base = "google-t5/t5-small", "google-t5/t5-base"
    texts = {"sentences": (corpus.news("en"), corpus.news("de")), "cells": (corpus.cells(2000, range(1, 1000)), None)}
    for search, beam in (("greedy", 1), ("beam 4", 4)):
        for model in (small, base):
            for text, (lines, references) in texts.items():
                rows[f"{Path(model).name}, {search}, {text}"] = partial(bench.translate, model=model, beam=beam, lines=lines, references=references)
        for shape in TOKENIZERS:
            rows[f"{shape} shape, {search}"] = partial(bench.shape, shape=shape, beam=beam, source="en", lines=corpus.wikipedia("de")[0][:250])
    for text, lines in (("long cells", corpus.cells(300, range(25, 100))), ("100,000 short cells", corpus.cells(100_000, range(1, 3)))):
        rows[f"t5-small, greedy, {text}"] = partial(bench.translate, model=small, beam=1, lines=lines, references=None)
    for name, source in (("Chinese", "zh"), ("Arabic", "ar")):
        rows[f"m2m100-418M shape, greedy, from {name}"] = partial(bench.shape, shape="m2m100-418M", beam=1, source=source, lines=corpus.news(source)[:250])
    return rows


def scoring_rows(bench: Bench) -> dict[str, Callable[[str], None]]:
    corpus, rows = bench.corpus, dict[str, Callable[[str], None]]()
    pairs = {
        "German": ("de", *corpus.wikipedia("de")),
        "Chinese": ("zh", *corpus.wikipedia("zh")),
        "Arabic": ("ar", corpus.news("en"), corpus.news("ar")),
    }
    for name, (to, sources, targets) in pairs.items():
        job = partial(bench.score, name="multilingual", model=MULTILINGUAL, rival="ct2_multilingual")
        rows[f"multilingual score, CTranslate2, {name}"] = partial(job, to=to, sources=sources, targets=targets)
    english, german = (lines[:500] for lines in corpus.wikipedia("de"))
    # The paraphrase score's model is timed as a multilingual score, which leaves the back-translation out.
    for work, name, model, rival, targets in (
        ("multilingual score, sentence-transformers", "multilingual", MULTILINGUAL, "sentence_transformers", german),
        ("paraphrase score, sentence-transformers", "multilingual", PARAPHRASE, "sentence_transformers", [line + " Yes." for line in english]),
        ("BERTScore, bert_score", "bertscore", BERTSCORE, "bert_score", german),
    ):
        rows[work] = partial(bench.score, name=name, model=model, rival=rival, to="de", sources=english, targets=targets)
    return rows


def run(binary: Path, corpus: Corpus, only: str, rounds: int) -> None:
    bench = Bench(binary, corpus, rounds)
    print("| Work | Tokens/s, ours / peer | Ratio | Peak MB, ours / peer | Quality |\n|---|---|---|---|---|")
    for work, row in sorted((translation_rows(bench) | scoring_rows(bench)).items()):
        if re.search(only, work):
            row(work)
    print()
