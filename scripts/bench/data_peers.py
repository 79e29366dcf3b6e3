"""What a Python user would write in place of a command, or the least that any program must do for it."""

import json
from collections.abc import Callable
from glob import glob
from pathlib import Path
from typing import Any

Job = dict[str, Any]
Work = Callable[[], list[Any]]


def duckdb_copy(job: Job) -> Work:
    """Reads each Parquet file, and writes its rows in a format."""
    import duckdb

    options = {"parquet": "FORMAT parquet, COMPRESSION zstd", "jsonl": "FORMAT json", "csv": "FORMAT csv"}[job["format"]]

    def work() -> list[Any]:
        for number, path in enumerate(glob(job["files"])):
            duckdb.execute(f"COPY (FROM read_parquet($source)) TO $target ({options})", {"source": path, "target": f"{job['out']}/{number}"})
        return []

    return work


def duckdb_scan(job: Job) -> Work:
    """Decodes every column of Parquet files."""
    import duckdb

    return lambda: duckdb.execute("SELECT max(hash(COLUMNS(*))) FROM read_parquet(?, union_by_name = true)", [job["files"]]).fetchall()


def pandas_xlsx(job: Job) -> Work:
    import pandas

    def work() -> list[Any]:
        for number, path in enumerate(glob(job["files"])):
            pandas.read_parquet(path).to_excel(f"{job['out']}/{number}.xlsx", index=False)
        return []

    return work


def python_read(job: Job) -> Work:
    """Parses InfoTabS's files, and does nothing with them."""
    import pandas

    def work() -> list[Any]:
        folder = Path(job["dataset"])
        tables = [json.loads(path.read_bytes()) for path in folder.glob("tables/json/*.json")]
        return [len(tables), *(len(pandas.read_csv(path, sep="\t", quoting=3)) for path in folder.glob("maindata/*.tsv"))]

    return work


def sklearn_eval(job: Job) -> Work:
    import pandas
    from sklearn.metrics import accuracy_score, confusion_matrix

    def work() -> list[Any]:
        files = [path for path in map(Path, glob(job["files"])) if path.stem != "segments"]
        gold = pandas.concat(pandas.read_parquet(path, columns=["id", "label", "category"]).assign(lang=path.parent.name, split=path.stem) for path in files)
        joined = gold.merge(pandas.read_json(job["predictions"], lines=True), on=["id", "lang"])
        matrices = [confusion_matrix(rows.label, rows.prediction).tolist() for _, rows in joined.groupby(["lang", "split"])]
        return [matrices, [accuracy_score(rows.label, rows.prediction) for _, rows in joined.groupby(["lang", "category"])]]

    return work


PEERS = [duckdb_copy, duckdb_scan, pandas_xlsx, python_read, sklearn_eval]
