"""Runs xinfotabs or a peer once, and measures it."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Run:
    seconds: float
    megabytes: float
    results: list[Any]


def execute(command: list[str], stdin: str) -> tuple[float, float, str]:
    # GNU time, as a child forked from this process would start with its peak memory.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        timed = ["/usr/bin/time", "--format=%M", f"--output={peak.name}", *command]
        done = subprocess.run(timed, input=stdin, capture_output=True, encoding="utf-8", check=False)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return seconds, int(peak.read()) / 1024, done.stdout


def ours(binary: Path, arguments: list[str], lines: list[str]) -> Run:
    """The whole process is timed, start-up included."""
    seconds, megabytes, output = execute([str(binary), *arguments], "".join(line + "\n" for line in lines))
    return Run(seconds, megabytes, output.split("\n")[:-1])


def peer(name: str, **job: Any) -> Run:
    command = [sys.executable, str(Path(__file__).with_name("peers.py"))]
    _, megabytes, output = execute(command, json.dumps({"peer": name, **job}))
    reply = json.loads(output)
    return Run(reply["seconds"], megabytes, reply["results"])


def side_by_side(rounds: int, *contestants: Callable[[], Run]) -> list[Run]:
    """Takes turns, so that a slow spell of the machine falls on all, and keeps each one's best."""
    runs = [[contestant() for contestant in contestants] for _ in range(rounds)]
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)]
