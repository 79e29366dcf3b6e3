"""Checks the binary against the Python references on real text, and fails if a figure is off.

CORPORA holds ntrex/, with a file of parallel lines for each language.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import sacrebleu
import torch
from bert_score import BERTScorer
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

SCORERS = {
    "multilingual": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "paraphrase": "sentence-transformers/all-mpnet-base-v2",
    "bertscore": "google-bert/bert-base-multilingual-cased",
}
PAIRS = 60
LONGEST = 120

# What was measured, its value, and the most that it may be.
Figure = tuple[str, float, float]


@dataclass
class Checks:
    binary: Path
    corpora: Path

    def lines(self, language: str) -> list[str]:
        return (self.corpora / "ntrex" / f"{language}.txt").read_text(encoding="utf-8").splitlines()

    def run(self, *arguments: str, stdin: str = "") -> list[str]:
        done = subprocess.run([self.binary, *arguments], input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True)
        return done.stdout.split("\n")[:-1]

    def translate(self, model: str, lines: list[str], *flags: str) -> list[str]:
        return self.run("translate", "--plain", f"--model={model}", *flags, stdin="\n".join(lines))

    def score(self, sources: list[str], targets: list[str], *flags: str) -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, "source"), Path(folder, "target")]
            for file, lines in zip(files, (sources, targets), strict=True):
                file.write_text("\n".join(lines), encoding="utf-8")
            return [float(row.split("\t")[0]) for row in self.run("score", "--to=de", *flags, *map(str, files))[1:]]

    def generation(self, model: str, prompt: str, lines: list[str], beam: int, tokens: int) -> Iterator[Figure]:
        tokenizer, network = AutoTokenizer.from_pretrained(model), AutoModelForSeq2SeqLM.from_pretrained(model)
        order = sorted(lines, key=len)
        theirs: dict[str, str] = {}
        for batch in (order[i : i + 32] for i in range(0, len(order), 32)):
            inputs = tokenizer([prompt + line for line in batch], return_tensors="pt", padding=True)
            ids = network.generate(**inputs, num_beams=beam, max_new_tokens=tokens)
            theirs.update(zip(batch, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True))
        ours = self.translate(model, lines, "--to=de", f"--beam={beam}", f"--max-tokens={tokens}", "--precision=float32")
        differing = sum(mine.strip() != theirs[line].strip() for line, mine in zip(lines, ours, strict=True))
        yield f"share of {len(lines)} float32 lines unlike Transformers'", differing / len(lines), 0.01

        sources, targets, likelihoods = lines[:PAIRS], [theirs[line].strip() for line in lines[:PAIRS]], []
        for source, target in zip(sources, targets, strict=True):
            inputs = tokenizer(prompt + source, text_target=target, return_tensors="pt")
            steps = network(**inputs).logits.log_softmax(-1).gather(2, inputs.labels[..., None]).flatten()
            likelihoods.append(float(steps[int(inputs.labels[0, 0] == tokenizer.bos_token_id) :].mean()))
        for precision, limit in (("float32", 0.0002), ("int8", 0.03)):
            mine = self.score(sources, targets, "--scores=likelihood", f"--model={model}", f"--precision={precision}")
            yield f"{precision} likelihood, mean error", float(np.abs(np.subtract(mine, likelihoods)).mean()), limit

    def scores(self, name: str) -> Iterator[Figure]:
        model, languages = SCORERS[name], ["de"] if name == "paraphrase" else ["de", "zh", "hi", "ar"]
        sources = self.lines("en")[:PAIRS] * len(languages)
        targets = [line for language in languages for line in self.lines(language)[:PAIRS]]
        # The references cut a text at their window, where the product reads on.
        sources, targets = ([line[:LONGEST] for line in lines] for lines in (sources, targets))
        if name == "bertscore":
            theirs = BERTScorer(model_type=model, num_layers=9).score(targets, sources)[2].numpy()
        else:
            # Given a text and its back-translation, the paraphrase score is this same cosine.
            name, embedder = "multilingual", SentenceTransformer(model)
            theirs = embedder.similarity_pairwise(embedder.encode(sources), embedder.encode(targets)).numpy()
        exact, rounded = (
            np.abs(self.score(sources, targets, f"--scores={name}", f"--scorer={name}={model}", f"--precision={precision}") - theirs)
            for precision in ("float32", "int8")
        )
        yield "float32, worst error", float(exact.max()), 0.0005
        for language, errors in zip(languages, np.split(rounded, len(languages)), strict=True):
            yield f"int8, {language}, mean error", float(errors.mean()), 0.004

    def chrf(self, model: str, language: str, beam: int) -> Iterator[Figure]:
        exact, rounded = (
            sacrebleu.corpus_chrf(
                self.translate(model, self.lines("en"), f"--to={language}", f"--beam={beam}", f"--precision={precision}"),
                [self.lines(language)],
            ).score
            for precision in ("float32", "int8")
        )
        yield f"float32 {exact:.2f}, int8 {rounded:.2f}, lost", exact - rounded, 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the checks to run")
    options = parser.parse_args()
    checks = Checks(options.binary.resolve(), options.corpora)
    english = checks.lines("en")
    articles = [" ".join(english[i : i + 4]) for i in range(0, 120, 20)]
    todo: dict[str, Callable[[], Iterator[Figure]]] = {
        "t5-small, greedy": partial(checks.generation, "google-t5/t5-small", "translate English to German: ", english, 1, 256),
        "bart-large-cnn, beam 4": partial(checks.generation, "facebook/bart-large-cnn", "", articles, 4, 80),
    }
    todo |= {f"{name} score": partial(checks.scores, name) for name in SCORERS}
    todo |= {
        f"chrF of t5-small, {language}, beam {beam}": partial(checks.chrf, "google-t5/t5-small", language, beam)
        for language in ("de", "fr")
        for beam in (1, 4)
    }
    torch.set_grad_enabled(False)
    failed = False
    for name in filter(re.compile(options.only).search, todo):
        for what, value, limit in todo[name]():
            failed |= not value <= limit
            print(f"{'ok  ' if value <= limit else 'FAIL'} {name}: {what}: {value:.6f} (limit {limit})", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
