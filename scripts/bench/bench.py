"""Times xinfotabs beside its peers on Linux, and prints a Markdown row for each kind of work.

CORPORA holds ntrex/{en,de}.txt and infotabs/. Run it on an idle machine. To hold both sides to
AVX2, set GODEBUG=cpu.avx512vnni=off, CT2_FORCE_CPU_ISA=AVX2, MKL_ENABLE_INSTRUCTIONS=AVX2 and
ONEDNN_MAX_CPU_ISA=AVX2.
"""

import argparse
import csv
import json
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import ctranslate2
import sacrebleu
from measure import Run, ours, peer, side_by_side
from transformers import AutoTokenizer

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
PARAPHRASE = "sentence-transformers/all-mpnet-base-v2"
BERTSCORE = "google-bert/bert-base-multilingual-cased"
T5_PROMPT = "translate English to German: "
MAX_TOKENS = 256
FIXED_TOKENS = 32


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def table_cells(infotabs: Path, count: int) -> list[str]:
    with (infotabs / "maindata" / "infotabs_test_alpha2.tsv").open(encoding="utf-8") as file:
        tables = dict.fromkeys(row["table_id"] for row in csv.DictReader(file, delimiter="\t"))
    rows = (json.loads((infotabs / "tables" / "json" / f"{table}.json").read_text(encoding="utf-8")) for table in tables)
    cells = (" ".join(value.split()) for table in rows for values in table.values() for value in values)
    return [cell for cell in dict.fromkeys(cells) if cell][:count]


def converted(model: str) -> str:
    folder = Path(tempfile.gettempdir(), "xinfotabs-bench", re.sub(r"\W", "-", model))
    if not (folder / "model.bin").exists():
        ctranslate2.converters.TransformersConverter(model).convert(str(folder), quantization="int8", force=True)
    return str(folder)


def print_row(work: str, runs: list[Run], tokens: list[int], quality: str) -> None:
    us, them = (count / run.seconds for count, run in zip(tokens, runs, strict=True))
    memory = " / ".join(f"{run.megabytes:,.0f}" for run in runs)
    print(f"| {work} | {us:,.0f} / {them:,.0f} | {us / them:.2f}x | {memory} | {quality} |", flush=True)


@dataclass
class Bench:
    binary: Path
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

    def shape(self, work: str, model: Path, beam: int, lines: list[str]) -> None:
        """Random weights never end a translation sensibly, so both sides write a fixed number of tokens."""
        fixed = Path(tempfile.gettempdir(), "xinfotabs-bench", model.name + "-fixed")
        if not fixed.exists():
            fixed.mkdir(parents=True)
            rules = json.loads((model / "generation_config.json").read_text()) | {"min_new_tokens": FIXED_TOKENS}
            (fixed / "generation_config.json").write_text(json.dumps(rules))
            for file in model.iterdir():
                if not (fixed / file.name).exists():
                    (fixed / file.name).symlink_to(file.resolve())
        tokenizer = AutoTokenizer.from_pretrained(model)
        source, target = getattr(tokenizer, "source_lang", None) or "en", getattr(tokenizer, "target_lang", None) or "de"
        pieces = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(lines).input_ids]
        search: dict[str, object] = {"beam_size": beam, "min_decoding_length": FIXED_TOKENS, "max_decoding_length": FIXED_TOKENS}
        if hasattr(tokenizer, "get_lang_token"):
            search["target_prefix"] = [[tokenizer.get_lang_token(target)]] * len(lines)
        arguments = ["translate", "--plain", f"--from={source}", f"--to={target}", f"--model={fixed}", f"--beam={beam}", f"--max-tokens={FIXED_TOKENS}"]
        runs = self.race(arguments, lines, partial(peer, "ct2_translate", model=converted(str(model)), pieces=pieces, search=search), arguments)
        print_row(work, runs, [FIXED_TOKENS * len(lines)] * 2, "")

    def score(self, work: str, name: str, model: str, rival: str, sources: list[str], targets: list[str]) -> None:
        tokenizer = AutoTokenizer.from_pretrained(model)
        ids = tokenizer(sources + targets, truncation=True, max_length=128 if model == MULTILINGUAL else 512).input_ids
        job = {"model": converted(model), "ids": ids} if rival.startswith("ct2") else {"model": model, "sources": sources, "targets": targets}
        with tempfile.TemporaryDirectory() as folder:
            files = {"source": sources, "target": targets, "one": sources[:1]}
            for file, lines in files.items():
                Path(folder, file).write_text("\n".join(lines) + "\n", encoding="utf-8")
            command = ["score", "--to=de", f"--scores={name}", f"--scorer={name}={model}"]
            arguments, warm_up = [*command, f"{folder}/source", f"{folder}/target"], [*command, f"{folder}/one", f"{folder}/one"]
            runs = self.race(arguments, [], partial(peer, rival, **job), warm_up)
        gaps = [abs(float(row.split("\t")[0]) - value) for row, value in zip(runs[0].results[1:], runs[1].results, strict=True)]
        print_row(work, runs, [sum(map(len, ids))] * 2, f"{sum(gaps) / len(gaps):.4f} apart")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--shape", type=Path, action="append", default=[], help="a full-size folder from random_checkpoints.py")
    parser.add_argument("--only", default="", help="a regular expression for the rows to run")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    bench = Bench(options.binary.resolve(), options.rounds)
    english, german = (read_lines(options.corpora / "ntrex" / f"{language}.txt") for language in ("en", "de"))
    cells = table_cells(options.corpora / "infotabs", 2000)

    rows: dict[str, Callable[[str], None]] = {}
    for search, beam in (("greedy", 1), ("beam 4", 4)):
        for model in ("t5-small", "t5-base"):
            for text, lines, references in (("sentences", english, german), ("cells", cells, None)):
                rows[f"{model}, {search}, {text}"] = partial(bench.translate, model=f"google-t5/{model}", beam=beam, lines=lines, references=references)
        for shape in options.shape:
            rows[f"{shape.name} shape, {search}"] = partial(bench.shape, model=shape, beam=beam, lines=english[:250])
    # The paraphrase score's model is timed as a multilingual score, which leaves the back-translation out.
    for work, name, model, rival, targets in (
        ("multilingual score, CTranslate2", "multilingual", MULTILINGUAL, "ct2_multilingual", german),
        ("multilingual score, sentence-transformers", "multilingual", MULTILINGUAL, "sentence_transformers", german),
        ("paraphrase score, sentence-transformers", "multilingual", PARAPHRASE, "sentence_transformers", [line + " Yes." for line in english]),
        ("BERTScore, bert_score", "bertscore", BERTSCORE, "bert_score", german),
    ):
        rows[work] = partial(bench.score, name=name, model=model, rival=rival, sources=english, targets=targets)

    print("| Work | Tokens/s, ours / peer | Ratio | Peak MB, ours / peer | Quality |\n|---|---|---|---|---|")
    for work in sorted(rows):
        if re.search(options.only, work):
            rows[work](work)


if __name__ == "__main__":
    main()
