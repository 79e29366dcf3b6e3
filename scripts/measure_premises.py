"""Measures premise forms. docs/reference/premises.md has the results.

    measure_premises.py rows CORPORA [--to de --model google-t5/t5-small]
    measure_premises.py forms CORPORA [--split dev] [--sample N] FORM...

`rows` counts the hypotheses of TabPert that keep all their marked rows. `forms` gives the accuracy
of an NLI model. A FORM is the flags of `xinfotabs premise` in quotes, such as "--rows 4", or one of
Knowledge-InfoTabS's: opr, bpr, drr or kg_explicit.
"""

import argparse
import ast
import csv
import json
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

KEEP = 4
PUBLISHED = ("opr", "bpr", "drr", "kg_explicit")

Record = dict[str, Any]


def read_tsv(path: Path) -> list[Record]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write_dataset(folder: Path, examples: list[Record], tables: dict[str, Record]) -> Path:
    (folder / "maindata").mkdir(parents=True)
    (folder / "tables/json").mkdir(parents=True)
    with (folder / "maindata/infotabs_dev.tsv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(examples[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(examples)
    for name, table in tables.items():
        (folder / f"tables/json/{name}.json").write_text(json.dumps(table), encoding="utf-8")
    return folder


def run(args: argparse.Namespace, *command: str | Path) -> None:
    subprocess.run([args.binary, *command], check=True, stdout=subprocess.DEVNULL)


def read_tabpert(folder: Path) -> tuple[list[Record], dict[str, Record]]:
    """Leaves out the hypotheses that mark no row, or one that their table lacks."""
    tables = {
        path.stem: {key: cells if key == "title" else [next(iter(c)) for c in cells] for key, cells in json.loads(path.read_bytes()).items()}
        for path in (folder / "tables").glob("*.json")
    }
    examples = []
    for row in read_tsv(folder / "counterfactual_hypotheses.tsv"):
        keys = [key for key in tables[row["table_id"]] if key != "title"]
        marked = ast.literal_eval(row["table_rows"]) if row["table_rows"].endswith("]") else []
        if marked and set(marked) <= set(keys):
            places = json.dumps([keys.index(key) for key in marked])
            examples.append({"table_id": row["table_id"], "hypothesis": row["hypothesis"], "label": row["label"], "marked": places})
    return examples, tables


def by_overlap(example: Record) -> list[int]:
    """The baseline: the rows with the most words of the hypothesis, those of the title aside."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.lower()))

    claim = words(example["hypothesis"]) - words(example["title"])
    shared = [len(claim & words(" ".join([row["key"], *row["values"]]))) for row in example["rows"]]
    return sorted(range(len(shared)), key=lambda i: -shared[i])[:KEEP]


def measure_rows(args: argparse.Namespace, work: Path) -> None:
    data, out = write_dataset(work / "data", *read_tabpert(args.corpora / "tabpert")), work / "out"
    run(args, "premise", data, "--out", out, "--form", "key-value", "--rows", str(KEEP))
    if args.to:
        run(args, "build", data, "--out", out, "--to", args.to, "--scores", "none", *(["--model", args.model] if args.model else []))
    print("language\tpart\thypotheses\tembeddings\tword overlap")
    for tag in filter(None, ["en", args.to]):
        notes = json.loads((out / tag / "premises.json").read_bytes())["rows"]
        parts: dict[str, list[tuple[bool, bool]]] = {"tuned on": [], "held out": [], "all": []}
        for example in pq.read_table(out / tag / "dev.parquet").to_pylist():
            marked, size = set(json.loads(example["marked"])), len(example["rows"])
            kept = notes[f"{example['id']} {KEEP}/{size}"] if size > KEEP else range(size)
            # The three copies of a table, T14A to T14C, are in the same part.
            for part in "all", "held out" if int(example["table_id"][1:-1]) % 2 else "tuned on":
                parts[part].append((marked <= set(kept), marked <= set(by_overlap(example))))
        for part, results in parts.items():
            print(tag, part, len(results), *(f"{100 * sum(column) / len(results):.1f}" for column in zip(*results, strict=True)), sep="\t")


def measure_forms(args: argparse.Namespace, work: Path) -> None:
    source = args.corpora / "infotabs"
    examples = read_tsv(source / f"maindata/infotabs_{args.split}.tsv")
    if args.sample:
        examples = random.Random(1).sample(examples, args.sample)
    data = write_dataset(work / "data", examples, {})
    shutil.copytree(source / "tables", data / "tables", dirs_exist_ok=True)
    print("form\texamples\taccuracy\tlow\thigh")
    for number, form in enumerate(args.forms):
        out = work / f"out{number}"
        if form in PUBLISHED:
            given = [
                {"table_id": "none", "premise": row["premise"], "hypothesis": row["hypothesis"], "label": "CNE"[int(row["label"])]}
                for row in read_tsv(args.corpora / f"knowledge-infotabs/{form}_dev.tsv")
            ]
            run(args, "premise", write_dataset(work / form, given, {"none": {"title": [""]}}), "--out", out, "--form", "key-value")
        else:
            run(args, "premise", data, "--out", out, *form.split())
        run(args, "eval", out, "--model", args.model or "facebook/bart-large-mnli", "--out", work / "results.json")
        result = json.loads((work / "results.json").read_bytes())["languages"][0]
        print(form, *(result[name] for name in ("examples", "accuracy", "low", "high")), sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["rows", "forms"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("forms", nargs="*")
    parser.add_argument("--binary", default="xinfotabs")
    parser.add_argument("--to", help="for rows, another language to translate TabPert into")
    parser.add_argument("--model", help="the translator for rows, or the NLI model for forms")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--sample", type=int)
    args = parser.parse_intermixed_args()
    if set(args.forms) & set(PUBLISHED) and (args.split != "dev" or args.sample):
        parser.error("the published forms are for all of dev")
    with tempfile.TemporaryDirectory() as work:
        (measure_rows if args.what == "rows" else measure_forms)(args, Path(work))


if __name__ == "__main__":
    main()
