"""Record what the Python references make of real models, for the Go tests to compare with.

    model_reference.py testdata/reference

Needs Transformers 4.57, sentence-transformers and bert-score. Everything runs in float32.
"""

import argparse
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
import transformers
from bert_score import BERTScorer
from checkpoints.expected import BEAM, force, likelihood
from sentence_transformers import SentenceTransformer

T5 = "google-t5/t5-small"
ENGLISH_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TAGGER = "dslim/bert-base-NER"
MAX_TOKENS = 96
BERTSCORE_LAYERS = 9

# A source, a rewording (some with another meaning), a language, and a translation into it.
LINES = [
    ("The old bridge crosses the river.", "The river is spanned by an old bridge.",
     "de", "Die alte Brücke führt über den Fluss."),
    ("Film | Running time | 128 minutes", "Film | Length | 128 minutes", "de", "Film | Laufzeit | 128 Minuten"),
    ('"Mara Lindqvist" was born in Uppsala in 1974.', "Mara Lindqvist died in Uppsala in 1974.",
     "de", "„Mara Lindqvist“ wurde 1974 in Uppsala geboren."),
    ("Spouse", "Husband or wife", "de", "Ehepartner"),
    ("The album has twelve songs, and two of them are live.", "Two of the album's twelve songs were recorded live.",
     "fr", "L'album compte douze chansons, dont deux en public."),
    ("City | Area | 41.5 km² (16 sq mi)", "City | Population | 41,500", "fr", "Ville | Superficie | 41,5 km²"),
    ("Who directed the second season?", "Who was the director of season two?",
     "es", "¿Quién dirigió la segunda temporada?"),
    ("José Álvarez left Bogotá to work for Siemens in Zürich.", "José Álvarez moved to Zürich for a job at Siemens.",
     "ru", "Хосе Альварес уехал из Боготы, чтобы работать в Siemens в Цюрихе."),
    ("The University of Toronto has more than sixty thousand students.", "Toronto has a large university.",
     "zh", "多伦多大学有六万多名学生。"),
    ("This bird lives near lakes and eats insects.", "The bank closes at noon on Fridays.",
     "zh", "这家银行星期五中午关门。"),
    ("Anita Deshpande won a national prize for her first novel.", "Anita Deshpande's debut novel earned an award.",
     "hi", "अनीता देशपांडे ने अपने पहले उपन्यास के लिए राष्ट्रीय पुरस्कार जीता।"),
    ("The station opened in January 1998.", "The station did not open in January 1998.",
     "hi", "स्टेशन जनवरी 1998 में खुला।"),
    ("The Nile flows through Sudan and Egypt.", "Sudan and Egypt lie on the Nile.",
     "ar", "يجري النيل عبر السودان ومصر."),
    ("The team lost its last match of the World Cup.", "The team won every match.",
     "ar", "خسر الفريق مباراته الأخيرة في كأس العالم."),
    ("He speaks French and Korean.", "He can speak Korean and French.", "ko", "그는 프랑스어와 한국어를 합니다."),
    (("After the war the Norwegian company moved its workshop from Bergen to a small town in the north, "
     "where it built engines for fishing boats until the harbour closed in 1961."),
     "The firm made boat engines in a northern town after the war.",
     "de", ("Nach dem Krieg verlegte die norwegische Firma ihre Werkstatt von Bergen in eine kleine Stadt im Norden, "
     "wo sie Motoren für Fischerboote baute, bis der Hafen 1961 geschlossen wurde.")),
]  # fmt: skip
SOURCES = [source for source, _, _, _ in LINES]
REWORDED = [{"source": source, "language": "en", "translation": text} for source, text, _, _ in LINES]
TRANSLATED = [{"source": source, "language": language, "translation": text} for source, _, language, text in LINES]

Record = dict[str, Any]


def translations() -> Record:
    """Search with no other setting, and give the likelihood of each output's text."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(T5)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(T5)
    cases = []
    for source in SOURCES:
        inputs = tokenizer("translate English to German: " + source, return_tensors="pt")
        case: Record = {"source": source, "source_ids": inputs.input_ids[0].tolist()}
        for name, beams in ("greedy", 1), ("beam", BEAM):
            ids = model.generate(**inputs, num_beams=beams, max_new_tokens=MAX_TOKENS)[0, 1:].tolist()
            case |= {f"{name}_ids": ids, name: tokenizer.decode(ids, skip_special_tokens=True)}
        labels = tokenizer(text_target=case["beam"]).input_ids
        case |= {"translation": case["beam"], "target_ids": labels}
        cases.append(case | {"likelihood": likelihood(force(model, inputs.input_ids, labels), labels)})
    return {"model": T5, "from": "en", "to": "de", "max_tokens": MAX_TOKENS, "cases": cases}


def scored(name: str, pairs: list[dict[str, str]], scores: torch.Tensor) -> Record:
    cases = [{**pair, "score": round(score, 6)} for pair, score in zip(pairs, scores.tolist(), strict=True)]
    return {"model": name, "cases": cases}


def sides(pairs: list[dict[str, str]]) -> tuple[list[str], list[str]]:
    return [pair["source"] for pair in pairs], [pair["translation"] for pair in pairs]


def cosines(name: str, pairs: list[dict[str, str]]) -> Record:
    model = SentenceTransformer(name, device="cpu")
    first, second = (model.encode(texts, convert_to_tensor=True) for texts in sides(pairs))
    return scored(name, pairs, torch.cosine_similarity(first, second))


def bertscores() -> Record:
    """One pair a batch, as bert_score lets padding stand in for a token's negative best match."""
    scorer = BERTScorer(model_type=MULTILINGUAL_EMBEDDER, num_layers=BERTSCORE_LAYERS, device="cpu")
    sources, candidates = sides(TRANSLATED)
    f1 = scorer.score(candidates, sources, batch_size=1)[2]
    return {"layers": BERTSCORE_LAYERS} | scored(MULTILINGUAL_EMBEDDER, TRANSLATED, f1)


def entities() -> Record:
    """Offsets are in bytes of UTF-8."""
    tagger: Any = transformers.pipeline("token-classification", TAGGER, aggregation_strategy="first", device="cpu")
    cases = []
    for text in SOURCES:
        found = [
            {
                "start": len(text[: entity["start"]].encode()),
                "end": len(text[: entity["end"]].encode()),
                "label": entity["entity_group"],
                "text": text[entity["start"] : entity["end"]],
            }
            for entity in tagger(text)
        ]
        cases.append({"text": text, "entities": found})
    return {"model": TAGGER, "cases": cases}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    torch.set_grad_enabled(False)
    records = {
        "t5-small": translations(),
        "paraphrase": cosines(ENGLISH_EMBEDDER, REWORDED),
        "multilingual": cosines(MULTILINGUAL_EMBEDDER, TRANSLATED),
        "bertscore": bertscores(),
        "entities": entities(),
    }
    made_with = {name: version(name) for name in ("transformers", "sentence-transformers", "bert-score")}
    folder.mkdir(parents=True, exist_ok=True)
    for name, record in records.items():
        cases = ",\n".join(json.dumps(case, ensure_ascii=False) for case in record.pop("cases"))
        head = json.dumps(record | {"made_with": made_with}).removesuffix("}")
        (folder / f"{name}.json").write_text(f'{head}, "cases": [\n{cases}\n]}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
