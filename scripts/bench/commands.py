"""Times each command apart from its models, on one table, on InfoTabS and on ten times InfoTabS."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
from corpus import Corpus
from measure import Run, ours, peer

REPOSITORY = Path(__file__).resolve().parents[2]
# Random weights of a few kilobytes, which take next to no time.
TINY = REPOSITORY / "testdata" / "checkpoints" / "bert"
SIZES = {"one table": (1, 1), "InfoTabS": (1, None), "ten times": (10, None)}


@dataclass
class Step:
    """A command line, and a peer's job. In both, {dir} is the folder of the size being timed."""

    name: str
    command: str
    beside: str = ""
    job: dict[str, str] | None = None
    needs_several_tables: bool = False


def copy(files: str, to: str = "parquet") -> dict[str, str]:
    return {"name": "duckdb_copy", "files": "{dir}/" + files, "format": to, "out": "{dir}/peer"}


def scan(files: str) -> dict[str, str]:
    return {"name": "duckdb_scan", "files": "{dir}/" + files}


READ = {"name": "python_read", "dataset": "{dir}/data"}
EXAMPLES = "[dt]*.parquet"
BUILD = "build {dir}/data --out {dir}/out --scores none --tagger {tiny} --backend easynmt={server}"
SCORERS = "--scorer paraphrase={tiny} --scorer multilingual={tiny}"

# In order, as later steps read what earlier ones wrote.
STEPS = [
    Step("build --dry-run", BUILD + " --to de --dry-run", "Python parses the input", READ),
    Step("build, German", BUILD + " --to de", "DuckDB rewrites the output", copy("out/*/*.parquet")),
    Step("build, adding Chinese", BUILD + " --to zh", "DuckDB rewrites the output", copy("out/zh/*.parquet")),
    Step("build, adding Arabic", BUILD + " --to ar", "DuckDB rewrites the output", copy("out/ar/*.parquet")),
    Step("build, all three again", BUILD + " --to de,zh,ar", "Python parses the input", READ),
    Step("export jsonl", "export {dir}/out --format jsonl --out {dir}/jsonl", "DuckDB", copy(f"out/*/{EXAMPLES}", "jsonl")),
    Step("export csv", "export {dir}/out --format csv --out {dir}/csv", "DuckDB", copy(f"out/*/{EXAMPLES}", "csv")),
    Step("export hub", "export {dir}/out --format hub --licence mit --out {dir}/hub", "DuckDB", copy("out/*/*.parquet")),
    Step(
        "export xlsx, German",
        "export {dir}/out --format xlsx --to de --out {dir}/xlsx",
        "pandas",
        {"name": "pandas_xlsx", "files": "{dir}/out/[de][en]/" + EXAMPLES, "out": "{dir}/peer"},
    ),
    Step("export tmx", "export {dir}/out --format tmx --out {dir}/tmx", "DuckDB writes the segments as JSON", copy("out/*/segments.parquet", "jsonl")),
    Step("export xinfotabs, German", "export {dir}/out --format xinfotabs --to de --out {dir}/files", "DuckDB reads it", scan("out/[de][en]/*.parquet")),
    Step("import, German", "import {dir}/files/en {dir}/files/de --out {dir}/imported --scores none", "DuckDB rewrites the output", copy("imported/*/*.parquet")),
    Step("report", "report {dir}/out --out {dir}/report.html", "DuckDB reads it", scan("out/*/*.parquet")),
    Step("audit --export, German", "audit {dir}/out --export {dir}/review.xlf --filter lang=de", "DuckDB writes the segments as JSON", copy("out/de/segments.parquet", "jsonl")),
    Step("audit --import, German", "audit {dir}/out --import {dir}/review.xlf", "DuckDB reads the segments", scan("out/*/segments.parquet")),
    Step("audit --rewrite", "audit {dir}/out --rewrite", "DuckDB rewrites it", copy("out/*/*.parquet")),
    Step(
        "eval",
        "eval {dir}/out --predictions {dir}/predictions.jsonl",
        "pandas and scikit-learn",
        {"name": "sklearn_eval", "files": "{dir}/out/*/*.parquet", "predictions": "{dir}/predictions.jsonl"},
    ),
    Step("premise --rows 4", "premise {dir}/data --out {dir}/premises --rows 4 " + SCORERS, "DuckDB rewrites the output", copy("premises/en/*.parquet")),
    Step("perturb", "perturb {dir}/data --out {dir}/copies", "Python parses the input", READ, needs_several_tables=True),
    Step("augment --methods wordnet", "augment {dir}/data --out {dir}/more --methods wordnet " + SCORERS, "Python parses the input", READ),
    Step("fewshot", "fewshot {dir}/data --out {dir}/tasks.jsonl", "Python parses the input", READ),
    Step("compare, four ways", "compare {dir}/data --to de --tagger {tiny} --backend easynmt={server} --scores multilingual --linearizations " + SCORERS, "Python parses the input", READ),
]

# These read {dir}/lines, which is also their standard input.
LINE_STEPS = [
    Step("translate --plain", "translate --to de --plain --backend easynmt={server}"),
    Step("translate", "translate --to de --tagger {tiny} --backend easynmt={server}"),
    Step("score", "score --to de --scores multilingual,risk --scorer multilingual={tiny} {dir}/lines {dir}/lines"),
]

QUICK = ["--help", "build --help", "--version", "__complete build --to d", "langs", "models"]


@contextmanager
def instant_server() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["go", "build", "-o", folder, "./scripts/bench/instant"], cwd=REPOSITORY, check=True)
        with subprocess.Popen([f"{folder}/instant"], stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                assert process.stdout
                yield process.stdout.readline().strip()
            finally:
                process.kill()


def write_predictions(folder: Path) -> None:
    rows = duckdb.execute("SELECT id, parse_path(filename)[-2] FROM read_parquet(?, filename = true, union_by_name = true)", [f"{folder}/out/*/{EXAMPLES}"])
    lines = (json.dumps({"id": name, "lang": language, "prediction": "ENC"[n % 7 % 3]}) + "\n" for n, (name, language) in enumerate(rows.fetchall()))
    (folder / "predictions.jsonl").write_text("".join(lines), encoding="utf-8")


def seconds(run: Run) -> str:
    return f"{run.seconds:.2f}" if run.seconds < 10 else f"{run.seconds:.0f}"


@dataclass
class Commands:
    binary: Path
    corpus: Corpus
    server: str

    def time(self, step: Step, folder: Path, lines: list[str]) -> list[Run]:
        places = {"dir": folder, "tiny": TINY, "server": self.server}
        runs = [ours(self.binary, [word.format_map(places) for word in step.command.split()], lines)]
        if step.job:
            runs.append(peer(**{key: value.format_map(places) for key, value in step.job.items()}))
        return runs

    def print_table(self, steps: list[Step], folders: dict[str, Path]) -> None:
        print("| Command | Seconds, " + " | ".join(folders) + " | Peak MB | Beside |\n" + "|---" * (len(folders) + 3) + "|")
        for step in steps:
            cells = []
            for size, folder in folders.items():
                if step.needs_several_tables and size == "one table":
                    cells.append("")
                    continue
                if step.name == "eval":
                    write_predictions(folder)
                lines = (folder / "lines").read_text(encoding="utf-8").splitlines() if (folder / "lines").exists() else []
                runs = self.time(step, folder, lines)
                cells.append(" / ".join(map(seconds, runs)))
            print(f"| `{step.name}` | {' | '.join(cells)} | {runs[0].megabytes:,.0f} | {step.beside} |", flush=True)
        print()

    def datasets(self, scratch: Path, sizes: list[str]) -> None:
        folders = {size: scratch / size.replace(" ", "-") for size in sizes}
        for size, folder in folders.items():
            self.corpus.write_infotabs(folder / "data", *SIZES[size])
            (folder / "peer").mkdir()
        self.print_table(STEPS, folders)

    def lines(self, scratch: Path) -> None:
        cells = self.corpus.cells(100_000, range(1, 1000))
        texts = {"one line": cells[:1], "100,000 lines": cells}
        for name, lines in texts.items():
            (scratch / name).mkdir()
            (scratch / name / "lines").write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        self.print_table(LINE_STEPS, {name: scratch / name for name in texts})

    def quick(self) -> None:
        print("| Command | Milliseconds, median of 21 |\n|---|---|")
        for command in QUICK:
            times = sorted(ours(self.binary, command.split(), []).seconds for _ in range(21))
            print(f"| `{command}` | {times[10] * 1000:.0f} |", flush=True)
        print()


def run(binary: Path, corpus: Corpus, sizes: list[str]) -> None:
    with instant_server() as server, tempfile.TemporaryDirectory() as scratch:
        commands = Commands(binary, corpus, server)
        commands.quick()
        commands.lines(Path(scratch))
        commands.datasets(Path(scratch), sizes)
