"""Times xinfotabs beside its peers on Linux, and prints Markdown tables.

Run it on an idle machine. To hold both sides to AVX2, set GODEBUG=cpu.avx512vnni=off,
CT2_FORCE_CPU_ISA=AVX2, MKL_ENABLE_INSTRUCTIONS=AVX2 and ONEDNN_MAX_CPU_ISA=AVX2.
"""

import argparse
from pathlib import Path

import commands
import engine
import start
from corpus import Corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpora", type=Path, help="the folder of outside data; see docs/development.md")
    parser.add_argument("part", choices=["engine", "start", "commands"])
    parser.add_argument("--only", default="", help="engine: a regular expression for the rows to run")
    parser.add_argument("--rounds", type=int, default=1, help="engine: keep each side's best of so many turns")
    parser.add_argument("--size", action="append", choices=commands.SIZES, help="commands: a size of dataset to run (default all)")
    options = parser.parse_args()
    binary, corpus = options.binary.resolve(), Corpus(options.corpora)
    match options.part:
        case "engine":
            engine.run(binary, corpus, options.only, options.rounds)
        case "start":
            start.run(binary)
        case "commands":
            commands.run(binary, corpus, options.size or list(commands.SIZES))


if __name__ == "__main__":
    main()
