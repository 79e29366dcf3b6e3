"""Write the scores that quality/builtin's tests expect, from the Python references.

    python scripts/score_reference.py > quality/builtin/testdata/expected.json

Needs torch, transformers, sentence-transformers and bert-score.
"""

import json
import sys

import torch
from bert_score import BERTScorer
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

# Each is a source, a translation and a back-translation.
SAMPLES = [
    ("The bridge opened in 1931.", "Die Brücke wurde 1931 eröffnet.", "The bridge was opened in 1931."),
    ("Oil on canvas", "Öl auf Leinwand", "Oil on screen"),
    ("  Born ", "Geboren\t", "Birth"),
    ("Nora Quill", "Nora Quill", "Nora Quill"),
    ("She painted 48 portraits.", "Der Zug ist spät.", "The train is late."),
    ("The river is 930 km long.", "这条河长930公里。", "This river is 930 kilometres long."),
    ("He has two children.", "उनके दो बच्चे हैं।", "They have two children."),
    ("The film was released in March.", "صدر الفيلم في مارس.", "The film came out in March."),
    ("Mascot 🐻 of the games", "Maskottchen der Spiele", "Mascot of games"),
    ("Spouse", "", ""),
]
SOURCES, TRANSLATIONS, BACKS = (list(texts) for texts in zip(*SAMPLES, strict=True))
SENTENCE = "sentence-transformers/"


def cosines(model: str, others: list[str]) -> list[float]:
    embedder = SentenceTransformer(model)
    left, right = (embedder.encode(texts, normalize_embeddings=True) for texts in (SOURCES, others))
    return [float(value) for value in (left * right).sum(1)]


def bert_scores(model: str, layers: int) -> list[float]:
    scorer = BERTScorer(model_type=model, num_layers=layers)
    return [float(value) for value in scorer.score(TRANSLATIONS, SOURCES, batch_size=1)[2]]


def likelihoods(model: str) -> list[float]:
    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForSeq2SeqLM.from_pretrained(model).eval()
    batches = (
        tokenizer("translate English to German: " + source, text_target=translation, return_tensors="pt")
        for source, translation, _ in SAMPLES
    )
    with torch.no_grad():
        return [-float(network(**batch).loss) for batch in batches]


def main() -> None:
    cases = [("likelihood", "google-t5/t5-small", False, likelihoods("google-t5/t5-small"))]
    for large, english, multilingual, bert, layers in [
        (False, "all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2", SENTENCE + "all-MiniLM-L6-v2", 4),
        (True, "all-mpnet-base-v2", "paraphrase-multilingual-mpnet-base-v2", "google-bert/bert-base-multilingual-cased", 9),
    ]:
        cases += [
            ("paraphrase", SENTENCE + english, large, cosines(SENTENCE + english, BACKS)),
            ("multilingual", SENTENCE + multilingual, large, cosines(SENTENCE + multilingual, TRANSLATIONS)),
            ("bertscore", bert, large, bert_scores(bert, layers)),
        ]
    expected = {
        "samples": [dict(zip(("source", "translation", "back_translation"), sample, strict=True)) for sample in SAMPLES],
        "cases": [
            {"score": score, "model": model, "large": large, "values": [round(value, 6) for value in values]}
            for score, model, large, values in cases
        ],
    }
    json.dump(expected, sys.stdout, ensure_ascii=False, indent=1)
    print()


if __name__ == "__main__":
    main()
