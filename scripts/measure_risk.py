"""Measures how well risk orders translations: against people's ratings, and on planted faults.

CORPORA holds mlqe-pe/ and xinfotabs-2022/. Antonyms come from WordNet (Debian's wordnet-base).
"""

import argparse
import csv
import random
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

Pair = tuple[str, str]
Planter = Callable[[Pair], Pair]

MODEL = "google-t5/t5-base"
PER_KIND = 60
COMPARISONS = [("mehr", "weniger"), ("vor", "nach"), ("über", "unter"), ("älter", "jünger"), ("länger", "kürzer"), ("größer", "kleiner")]
NUMBERS = ["zwei", "drei", "vier", "fünf", "sechs", "sieben", "zehn"]


def read_tsv(path: Path, *, quoted: bool) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE))


def score(binary: Path, language: str, pairs: list[Pair]) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "source"), Path(folder, "target")]
        for file, lines in zip(files, zip(*pairs, strict=True), strict=True):
            file.write_text("\n".join(lines), encoding="utf-8")
        model = [f"--model={MODEL}"] if language == "de" else []
        done = subprocess.run([binary, "score", f"--to={language}", *model, *files], stdout=subprocess.PIPE, encoding="utf-8", check=True)
    header, *rows = (line.split("\t") for line in done.stdout.splitlines())
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(header)}


def print_correlations(binary: Path, corpora: Path, language: str) -> None:
    rows = read_tsv(corpora / "mlqe-pe" / f"dev.en{language}.df.short.tsv", quoted=False)
    ratings = [float(row["z_mean"]) for row in rows]
    for name, values in score(binary, language, [(row["original"], row["translation"]) for row in rows]).items():
        whole, odd = (abs(spearmanr(values[part], ratings[part]).statistic) for part in (slice(None), slice(1, None, 2)))
        print(f"en-{language} {name}: Spearman {whole:.3f}, on odd lines {odd:.3f}", flush=True)


def read_antonyms(wordnet: Path) -> dict[str, str]:
    """Gives each adjective's antonym in its commonest sense."""
    synsets = {line[:8]: line.split() for line in (wordnet / "data.adj").read_text(encoding="utf-8").splitlines()}
    antonyms = {}
    for entry in map(str.split, (wordnet / "index.adj").read_text(encoding="utf-8").splitlines()):
        if entry[1:2] == ["a"] and "!" in (synset := synsets[entry[-int(entry[2])]]) and synset[4].split("(")[0] == entry[0]:
            antonyms[entry[0]] = synsets[synset[synset.index("!") + 1]][4].split("(")[0]
    return antonyms


def planters(good: list[Pair], antonyms: dict[str, str], chance: random.Random) -> dict[str, Planter]:
    """Each gives its pair back as it was if it has nothing to change."""
    opposites = dict(COMPARISONS) | {b: a for a, b in COMPARISONS}
    name = r"\b[A-Z][a-z]+ [A-Z][a-z]+\b"
    names = [found for source, _ in good for found in re.findall(name, source) if not found.startswith("The")]

    def german(pattern: str, change: Callable[[str], str]) -> Planter:
        return lambda pair: (pair[0], re.sub(pattern, lambda match: change(match[0]), pair[1], count=1))

    def other_number(number: str) -> str:
        return str(int(number) + chance.randint(1, 9)) if number.isdigit() else chance.choice([n for n in NUMBERS if n != number])

    def other_name(pair: Pair) -> Pair:
        shared = [found for found in re.findall(name, pair[0]) if found in pair[1]]
        return (pair[0], pair[1].replace(chance.choice(shared), chance.choice(names))) if shared else pair

    def antonym(pair: Pair) -> Pair:
        # The source is changed, so that the words come from WordNet and not from the product's own lists.
        found = [word for word in re.findall(r"\b[a-z]{3,}\b", pair[0]) if word in antonyms]
        return (re.sub(rf"\b{found[0]}\b", antonyms[found[0]], pair[0], count=1), pair[1]) if found else pair

    def comparison(pair: Pair) -> Pair:
        # Elsewhere vor, nach, über and unter are mere prepositions.
        compares = re.search(r"\b(more|less|fewer|before|after|older|younger|longer|shorter|larger|smaller|over|under)\b", pair[0])
        return german(rf"\b({'|'.join(opposites)})\b", opposites.__getitem__)(pair) if compares else pair

    return {
        "number": german(rf"\b(\d+|{'|'.join(NUMBERS)})\b", other_number),
        "name": other_name,
        "negation": german(r" nicht\b| (ist|war|hat|wurde)\b(?!.* nicht)", lambda word: "" if word == " nicht" else word + " nicht"),
        "antonym": antonym,
        "comparison": comparison,
        "dropped clause": german(r"(,| und)( \S+){3,}$", lambda _: "."),
    }


def plant(corpora: Path, wordnet: Path, seed: int) -> tuple[list[Pair], dict[str, list[Pair]]]:
    published = corpora / "xinfotabs-2022"
    english, german = (read_tsv(published / name, quoted=True) for name in ("en/en_dev.tsv", "de/de_infotabs_dev.tsv"))
    good = [(a["hypothesis"].strip(), b["hypothesis"].strip()) for a, b in zip(english, german, strict=True)][seed % 2 :: 2]
    chance, faulty = random.Random(seed), {}
    for kind, planter in planters(good, read_antonyms(wordnet), chance).items():
        faulty[kind] = chance.sample([changed for pair in good if (changed := planter(pair)) != pair], PER_KIND)
    return good, faulty


def print_planted(binary: Path, good: list[Pair], faulty: dict[str, list[Pair]]) -> None:
    risks = np.array(score(binary, "de", good + [pair for pairs in faulty.values() for pair in pairs])["risk"])
    planted = risks[len(good) :]
    # The riskiest tenth of a mix in which the faults weigh 5%.
    weights = np.concatenate([np.full(len(good), 0.95 / len(good)), np.full(len(planted), 0.05 / len(planted))])
    order = np.argsort(-risks, kind="stable")
    found = planted > risks[order][np.searchsorted(np.cumsum(weights[order]), 0.1)]
    for kind, own in zip([*faulty, "all"], [*np.split(found, len(faulty)), found], strict=True):
        print(f"{kind}: {own.mean():.0%} of {len(own)} in the riskiest tenth")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--seed", type=int, default=3, help="an odd seed takes the odd lines; the even ones were used for tuning")
    options = parser.parse_args()
    for language in ("de", "zh"):
        print_correlations(options.binary.resolve(), options.corpora, language)
    print_planted(options.binary.resolve(), *plant(options.corpora, options.wordnet, options.seed))


if __name__ == "__main__":
    main()
