"""Record what Transformers' AutoTokenizer gives, for the tests of internal/engine/tokenizer.

    tokenizer_reference.py committed
        Rewrites testdata/tokenizers/*.jsonl: a few small models on texts.json.
    tokenizer_reference.py full OUT [--corpora DIR]
        Writes OUT/*.jsonl: every family, in each layout of its folder, also on the corpora.

A file's first line names the model. Each other line is a text with its ids, or random ids
with their text.
"""

import argparse
import json
import random
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, snapshot_download
from transformers import AutoTokenizer

TESTDATA = Path(__file__).resolve().parent.parent / "testdata" / "tokenizers"
TOKENIZER_FILES = ["*config.json", "*token*.json", "*.model", "vocab.*", "merges.txt"]
VOCABULARY_FILES = ["config.json", "*.model", "*.spm", "*vocab.*", "merges.txt"]


@dataclass(frozen=True)
class Case:
    name: str
    model: str  # a name on the hub, or a folder
    pair: tuple[str, str] | None = None  # None for an encoder
    prompt: str = ""
    codes: tuple[str, str] | None = None  # the family's own spelling of the pair


TO_GERMAN = "translate English to German: "
SMALL = [
    Case("t5-small", "google-t5/t5-small", ("en", "de"), TO_GERMAN),
    Case("bert-base-NER", "dslim/bert-base-NER"),
    Case("all-MiniLM", "sentence-transformers/all-MiniLM-L6-v2"),
    Case("multilingual-MiniLM", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
]
LARGE = [
    Case("flan-t5-base", "google/flan-t5-base", ("de", "en"), "translate German to English: "),
    Case("bart-large-cnn", "facebook/bart-large-cnn", ("en", "de")),
    Case("mBERT", "google-bert/bert-base-multilingual-cased"),
    Case("all-mpnet", "sentence-transformers/all-mpnet-base-v2"),
    Case("multilingual-mpnet", "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"),
]


def rows(case: Case, texts: list[str], noise: int) -> Iterator[dict[str, Any]]:
    tokenizer = AutoTokenizer.from_pretrained(case.model, model_max_length=10**6)
    header: dict[str, Any] = {"model": case.model}
    if case.pair:
        header |= {"from": case.pair[0], "to": case.pair[1], "opening": []}
    if case.codes:
        tokenizer.src_lang = tokenizer.tgt_lang = case.codes[1]
        header["opening"] = tokenizer("").input_ids[:1]
        tokenizer.src_lang = case.codes[0]
    elif case.pair and type(tokenizer).__name__.startswith("Bart"):
        header["opening"] = [tokenizer.bos_token_id]
    yield header
    for text in texts:
        if not case.pair:
            yield encoder_row(tokenizer, text)
            continue
        target = tokenizer(text_target=text, add_special_tokens=False).input_ids
        yield {
            "text": text,
            "ids": tokenizer(case.prompt + text).input_ids,
            "target": target,
            "decoded": tokenizer.decode(target, skip_special_tokens=True),
        }
    chance = random.Random(0)
    limits = [20, len(tokenizer)]
    for _ in range(noise if case.pair else 0):
        ids = [chance.randrange(chance.choice(limits)) for _ in range(8)]
        yield {"target": ids, "decoded": tokenizer.decode(ids, skip_special_tokens=True)}


def encoder_row(tokenizer: Any, text: str) -> dict[str, Any]:
    """Gives the ids, and for each word the index of its first piece and the text it covers."""
    encoding = tokenizer(text, return_offsets_mapping=True)
    words: dict[int, list[int]] = {}
    pieces = zip(encoding.word_ids()[1:-1], encoding.offset_mapping[1:-1], strict=True)
    for index, (word, (start, end)) in enumerate(pieces):
        words.setdefault(word, [index, start, end])[2] = end
    return {
        "text": text,
        "ids": encoding.input_ids,
        "starts": [index for index, _, _ in words.values()],
        "words": [text[start:end] for _, start, end in words.values()],
    }


def record(case: Case, texts: list[str], noise: int, out: Path) -> None:
    with (out / f"{case.name}.jsonl").open("w", encoding="utf-8") as file:
        for row in rows(case, texts, noise):
            print(json.dumps(row, separators=(",", ":")), file=file)


def copy(source: Path, patterns: list[str], folder: Path) -> str:
    folder.mkdir(parents=True)
    for pattern in patterns:
        for path in source.glob(pattern):
            shutil.copyfile(path, folder / path.name)
    return str(folder)


def layouts(case: Case, out: Path) -> Iterator[Case]:
    """Gives the model as published, and then as users save it or strip it."""
    yield case
    source = Path(case.model)
    tokenizer = AutoTokenizer.from_pretrained(source)
    # Without its settings, Transformers would lower-case for a cased model, and misnumber NLLB's codes.
    if case.pair and case.name.lower() != "nllb":
        yield replace(case, name=f"{case.name}.bare", model=copy(source, VOCABULARY_FILES, out / "bare"))
    saved = copy(source, ["config.json"], out / "saved")
    tokenizer.save_pretrained(saved, legacy_format=not tokenizer.is_fast)
    yield replace(case, name=f"{case.name}.saved", model=saved)
    if tokenizer.is_fast:
        tokenizer.add_tokens(["ñ", "Running time", "minutes", "這"])
        tuned = copy(source, ["config.json"], out / "tuned")
        tokenizer.save_pretrained(tuned)
        yield replace(case, name=f"{case.name}.tuned", model=tuned)


def assemble(folder: Path, pieces: Path, config: dict[str, str]) -> str:
    """Makes a folder of a fairseq family around another model's SentencePiece file."""
    folder.mkdir(parents=True)
    shutil.copyfile(pieces, folder / "sentencepiece.bpe.model")
    (folder / "config.json").write_text(json.dumps(config))
    return str(folder)


def published(out: Path, corpora: Path | None) -> Iterator[Case]:
    for case in SMALL + LARGE:
        yield replace(case, model=snapshot_download(case.model, allow_patterns=TOKENIZER_FILES))
    pieces = Path(hf_hub_download("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"))
    mbart = assemble(out / "mbart", pieces, {"model_type": "mbart", "tokenizer_class": "MBart50Tokenizer"})
    yield Case("mBART-50", mbart, ("en", "hi"), codes=("en_XX", "hi_IN"))
    if corpora:
        m2m100 = corpora / "tokenizers" / "m2m100_418M"
        yield Case("m2m100", str(m2m100), ("en", "zh"), codes=("en", "zh"))
        yield Case("opus-mt", str(corpora / "tokenizers" / "opus-mt-tc-big-fr-en"), ("fr", "en"))
        config = {"model_type": "m2m_100", "tokenizer_class": "NllbTokenizer"}
        nllb = assemble(out / "nllb", m2m100 / "sentencepiece.bpe.model", config)
        # Given no ids for the codes, Transformers numbers them one higher than the published model does.
        AutoTokenizer.from_pretrained(nllb, mask_token="<unk>").save_pretrained(nllb)
        yield Case("NLLB", nllb, ("en", "ko"), codes=("eng_Latn", "kor_Hang"))


def tiny() -> Iterator[Case]:
    """Gives the random checkpoints, for the families and layouts that no published model here has."""
    folder, pair = TESTDATA.parent / "checkpoints", ("en", "de")
    yield Case("madlad", str(folder / "madlad"), pair, "<2de> ")
    yield Case("marian-big", str(folder / "marian-big"), pair, ">>deu<< ")
    yield Case("marian-separate", str(folder / "marian-separate"), pair)


def corpus_texts(corpora: Path) -> list[str]:
    texts: list[str] = []
    for path in sorted((corpora / "ntrex").glob("*.txt")):
        texts += path.read_text(encoding="utf-8").split("\n")
    for path in sorted((corpora / "infotabs" / "tables" / "json").glob("*.json"))[::5]:
        for key, values in json.loads(path.read_text(encoding="utf-8")).items():
            texts += [key, *values]
    return list(dict.fromkeys(texts))


def shuffled(texts: list[str], count: int) -> list[str]:
    """Puts the awkward characters next to each other in ways that nobody thought of."""
    chance = random.Random(0)
    scraps = [text[at : at + size] for text in texts for at in range(len(text)) for size in (1, 3)]
    scraps = sorted(set(scraps)) + [" "] * 200
    return ["".join(chance.choices(scraps, k=chance.randrange(1, 12))) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", choices=["committed", "full"])
    parser.add_argument("out", type=Path, nargs="?", default=TESTDATA)
    parser.add_argument("--corpora", type=Path, help="a folder with ntrex, infotabs and tokenizers")
    args = parser.parse_args()
    texts = json.loads((TESTDATA / "texts.json").read_text(encoding="utf-8"))
    if args.set == "committed":
        for case in SMALL:
            record(case, texts, 10, args.out)
        return
    if args.out == TESTDATA:
        parser.error("full needs a folder to write to")
    texts += shuffled(texts, 1000)
    corpus = corpus_texts(args.corpora) if args.corpora else []
    for case in published(args.out, args.corpora):
        for layout in layouts(case, args.out / case.name):
            sample = corpus if layout == case else corpus[::20]
            record(layout, texts + sample, 500, args.out)
    for case in tiny():
        record(case, texts + corpus[::20], 500, args.out)


if __name__ == "__main__":
    main()
