"""Record what Transformers makes of real models, for the Go tests to compare with.

    model_reference.py testdata/reference

Needs Transformers 4.57. Everything runs in float32.
"""

import argparse
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
import transformers
from checkpoints.expected import BEAM, force, likelihood

T5 = "google-t5/t5-small"
TAGGER = "dslim/bert-base-NER"
MAX_TOKENS = 96

SOURCES = [
    "The old bridge crosses the river.",
    "Film | Running time | 128 minutes",
    '"Mara Lindqvist" was born in Uppsala in 1974.',
    "Spouse",
    "The album has twelve songs, and two of them are live.",
    "City | Area | 41.5 km² (16 sq mi)",
    "Who directed the second season?",
    "José Álvarez left Bogotá to work for Siemens in Zürich.",
    "The University of Toronto has more than sixty thousand students.",
    "This bird lives near lakes and eats insects.",
    "Anita Deshpande won a national prize for her first novel.",
    "The station opened in January 1998.",
    "The Nile flows through Sudan and Egypt.",
    "The team lost its last match of the World Cup.",
    "He speaks French and Korean.",
    (
        "After the war the Norwegian company moved its workshop from Bergen to a small town in the north, "
        "where it built engines for fishing boats until the harbour closed in 1961."
    ),
]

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
    records = {"t5-small": translations(), "entities": entities()}
    made_with = {"transformers": version("transformers")}
    folder.mkdir(parents=True, exist_ok=True)
    for name, record in records.items():
        cases = ",\n".join(json.dumps(case, ensure_ascii=False) for case in record.pop("cases"))
        head = json.dumps(record | {"made_with": made_with}).removesuffix("}")
        (folder / f"{name}.json").write_text(f'{head}, "cases": [\n{cases}\n]}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
