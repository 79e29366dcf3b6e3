"""One peer at its best settings, in a process of its own so that its memory can be measured.

Reads a job as JSON on standard input, and writes its results and its seconds of work as JSON.
Loading is left out of the time. CTranslate2 gets text that is already tokenized.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from data_peers import PEERS, Job, Work

CORES = len(os.sched_getaffinity(0))
BATCH = 32
# A batch for each core beats splitting every product between the cores.
CT2_SETTINGS = {"compute_type": "int8", "inter_threads": CORES, "intra_threads": 1}


def import_ct2() -> Any:
    # Its converters import these if they can, which would count against its memory.
    sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]
    import ctranslate2

    return ctranslate2


def ct2_translate(job: Job) -> Work:
    translator = import_ct2().Translator(job["model"], **CT2_SETTINGS)
    return lambda: [
        result.hypotheses[0] for result in translator.translate_batch(job["pieces"], max_batch_size=BATCH, **job["search"])
    ]


def ct2_multilingual(job: Job) -> Work:
    import numpy as np

    encoder, ids = import_ct2().Encoder(job["model"], **CT2_SETTINGS), job["ids"]

    def embed(batch: list[int]) -> dict[int, Any]:
        states = np.array(encoder.forward_batch([ids[i] for i in batch]).last_hidden_state)
        return {i: state[: len(ids[i])].mean(0) for i, state in zip(batch, states, strict=True)}

    def work() -> list[float]:
        order = sorted(range(len(ids)), key=lambda i: len(ids[i]))
        with ThreadPoolExecutor(CORES) as pool:
            parts = pool.map(embed, [order[i : i + BATCH] for i in range(0, len(order), BATCH)])
            vectors = {i: vector / np.linalg.norm(vector) for part in parts for i, vector in part.items()}
        return [float(vectors[i] @ vectors[i + len(ids) // 2]) for i in range(len(ids) // 2)]

    return work


def sentence_transformers(job: Job) -> Work:
    from sentence_transformers import SentenceTransformer

    model, count = SentenceTransformer(job["model"]), len(job["sources"])

    def work() -> list[float]:
        vectors = model.encode(job["sources"] + job["targets"], normalize_embeddings=True)
        return [float(a @ b) for a, b in zip(vectors[:count], vectors[count:], strict=True)]

    return work


def bert_score(job: Job) -> Work:
    from bert_score import BERTScorer

    scorer = BERTScorer(model_type=job["model"], num_layers=9)
    return lambda: list(scorer.score(job["targets"], job["sources"])[2].tolist())


def main() -> None:
    job = json.load(sys.stdin)
    peers = {peer.__name__: peer for peer in (ct2_translate, ct2_multilingual, sentence_transformers, bert_score, *PEERS)}
    work = peers[job["peer"]](job)
    start = time.perf_counter()
    results = work()
    json.dump({"seconds": time.perf_counter() - start, "results": results}, sys.stdout)


if __name__ == "__main__":
    main()
