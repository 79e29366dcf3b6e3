"""The benchmark's inputs, made from public data in the CORPORA folder."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

Table = dict[str, list[str]]

MONTHS = {"January", "February", "March", "April", "June", "July", "August", "September", "October", "November", "December"}


def varied(text: str, copy: int) -> str:
    """Changes the end of each figure and long word, so that no copy can be answered from another's work."""

    def change(match: re.Match[str]) -> str:
        word = match[0]
        if word.isdigit():
            return word[:-1] + str((int(word[-1]) + copy) % 10)
        return word if word in MONTHS else word + chr(ord("a") + copy)

    return re.sub(r"[0-9]+|[^\W\d_]{4,}", change, text) if copy else text


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_tsv(path: Path, rows: list[dict[str, str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in [rows[0], *(row.values() for row in rows)]), encoding="utf-8")


@dataclass
class Corpus:
    folder: Path

    def news(self, language: str) -> list[str]:
        return (self.folder / "ntrex" / f"{language}.txt").read_text(encoding="utf-8").splitlines()

    def wikipedia(self, language: str) -> tuple[list[str], list[str]]:
        """English sentences, and machine translations of them into de or zh."""
        rows = read_tsv(self.folder / "mlqe-pe" / f"dev.en{language}.df.short.tsv")
        return [row["original"] for row in rows], [row["translation"] for row in rows]

    def split(self, name: str) -> list[dict[str, str]]:
        return read_tsv(self.folder / "infotabs" / "maindata" / f"infotabs_{name}.tsv")

    def table(self, table_id: str) -> Table:
        return json.loads((self.folder / "infotabs" / "tables" / "json" / f"{table_id}.json").read_text(encoding="utf-8"))

    def values(self, split: str) -> Iterator[str]:
        for table_id in dict.fromkeys(row["table_id"] for row in self.split(split)):
            yield from (" ".join(value.split()) for values in self.table(table_id).values() for value in values if value.strip())

    def cells(self, count: int, words: range) -> list[str]:
        """Distinct values of the training tables with so many words, and varied copies if those are too few."""
        values = [value for value in dict.fromkeys(self.values("train")) if len(value.split()) in words]
        return list(islice(dict.fromkeys(varied(value, copy) for copy in range(26) for value in values), count))

    def write_infotabs(self, out: Path, copies: int, tables: int | None = None) -> None:
        """Writes varied copies of InfoTabS, or of its first training tables."""
        splits = {name: self.split(name) for name in (["train"] if tables else ["train", "dev", "test_alpha1", "test_alpha2"])}
        ids = dict.fromkeys(islice(dict.fromkeys(row["table_id"] for rows in splits.values() for row in rows), tables))

        def copied(rows: list[dict[str, str]]) -> list[dict[str, str]]:
            return [
                row | {"table_id": f"{row['table_id']}x{copy}"} | ({"hypothesis": varied(row["hypothesis"], copy)} if "hypothesis" in row else {})
                for copy in range(copies)
                for row in rows
                if row["table_id"] in ids
            ]

        for name, rows in splits.items():
            write_tsv(out / "maindata" / f"infotabs_{name}.tsv", copied(rows))
        write_tsv(out / "tables" / "table_categories.tsv", copied(read_tsv(self.folder / "infotabs" / "tables" / "table_categories.tsv")))
        (out / "tables" / "json").mkdir()
        for table_id in ids:
            table = self.table(table_id)
            for copy in range(copies):
                text = json.dumps({key: [varied(value, copy) for value in values] for key, values in table.items()})
                (out / "tables" / "json" / f"{table_id}x{copy}.json").write_text(text, encoding="utf-8")
