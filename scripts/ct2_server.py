"""Serves a translation model with CTranslate2, on a GPU or the CPU, over LibreTranslate's API.

    python scripts/ct2_server.py facebook/m2m100_418M --to de,fr --device cuda

It needs aiohttp, ctranslate2, sentencepiece, torch and transformers. See docs/tasks/servers.md.
"""

import argparse
import asyncio
import csv
import hmac
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
from aiohttp import web
from transformers import AutoConfig, AutoTokenizer

TOKEN = os.environ.get("XINFOTABS_TOKEN", "").strip()
LOOPBACK = ("127.0.0.1", "localhost", "::1")
MAX_BODY, MAX_TEXTS, MAX_WAITING, MAX_TOKENS = 1 << 20, 2048, 16384, 512
with Path(__file__).parent.parent.joinpath("langs/data/languages.tsv").open(encoding="utf-8") as table:
    LANGUAGES = {row["tag"]: row for row in csv.DictReader(table, delimiter="\t")}


class Refusal(Exception):
    """An HTTP status and a message."""


@dataclass
class Frame:
    """What tells a model its direction: tokens and words before the source, and tokens before the translation."""

    lead: list[str]
    prompt: str
    opening: list[str]


def frame(tokenizer: Any, config: Any, source: str, target: str) -> Frame:
    vocabulary = tokenizer.get_vocab()
    for family, mark in {"m2m100": "__{}__", "nllb": "{}", "mbart50": "{}", "madlad": "<2{}>", "marian": ">>{}<<"}.items():
        source_tag, target_tag = (
            [mark.format(code) for code in LANGUAGES[side][family].split() if code != "-" and mark.format(code) in vocabulary][:1]
            for side in (source, target))
        if family == "madlad" and target_tag:
            return Frame(["▁", *target_tag], "", [])
        if family == "marian" and target_tag:
            return Frame(target_tag, "", [])
        if source_tag and target_tag:
            return Frame(source_tag, "", target_tag)
    if task := (config.task_specific_params or {}).get(f"translation_{source}_to_{target}"):
        return Frame([], task["prefix"], [])
    if config.model_type == "marian" and (tokenizer.source_lang in LANGUAGES[source]["marian"].split()
                                          and tokenizer.target_lang in LANGUAGES[target]["marian"].split()):
        return Frame([], "", [])
    sys.exit(f"the model does not say that it translates {source} to {target}: choose another model or language")


class Server:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.tokenizer = options, AutoTokenizer.from_pretrained(options.model)
        config = AutoConfig.from_pretrained(options.model)
        self.frames = {target: frame(self.tokenizer, config, options.source, target) for target in options.to}
        self.limit = min(MAX_TOKENS, getattr(config, "max_position_embeddings", MAX_TOKENS))
        with tempfile.TemporaryDirectory() as folder:
            ctranslate2.converters.TransformersConverter(options.model).convert(folder, force=True)
            self.translator = ctranslate2.Translator(folder, device=options.device, compute_type=options.compute_type)
        self.waiting: list[tuple[list[str], list[str], asyncio.Future[Any]]] = []
        self.turn = asyncio.Lock()

    async def run(self, sources: list[list[str]], opening: list[str]) -> list[Any]:
        """Whoever has the turn translates all that waits, which joins requests into batches."""
        if len(self.waiting) + len(sources) > MAX_WAITING:
            raise Refusal(429, "Slowdown: too many texts are waiting; try again shortly")
        own = [(source, opening, asyncio.get_running_loop().create_future()) for source in sources]
        self.waiting += own
        async with self.turn:
            if own and not own[0][2].done():
                (texts, openings, futures), self.waiting = zip(*self.waiting, strict=True), []
                try:
                    results = await asyncio.to_thread(
                        self.translator.translate_batch, list(texts), list(openings), beam_size=self.options.beam,
                        max_batch_size=self.options.batch_tokens, batch_type="tokens", max_decoding_length=self.limit, return_end_token=True)
                except (RuntimeError, ValueError) as error:  # Such as a GPU that is out of memory.
                    results = [error] * len(futures)
                for future, result in zip(futures, results, strict=True):
                    future.set_result(result)
        return [future.result() for _, _, future in own]

    async def translate(self, request: web.Request) -> web.Response:
        body = await request.json() if request.content_type == "application/json" else dict(await request.post())
        if not isinstance(body, dict):
            raise Refusal(400, "the body must be an object")
        keys = str(body.get("api_key", "")), request.headers.get("Authorization", "").removeprefix("Bearer ")
        if TOKEN and not any(hmac.compare_digest(key.encode(), TOKEN.encode()) for key in keys):
            raise Refusal(403, "Invalid API key: send the server's XINFOTABS_TOKEN as api_key")
        many = isinstance(body.get("q"), list)
        texts: list[Any] = body["q"] if many else [body.get("q")]
        way = self.frames.get(str(body.get("target")))
        if not way or body.get("source") != self.options.source or body.get("format", "text") != "text":
            raise Refusal(400, "that source, target or format is not supported: GET /languages lists the pairs, for text only")
        if not texts or not all(isinstance(text, str) for text in texts):
            raise Refusal(400, "q must be a string, or an array of strings")
        "".join(texts).encode()  # JSON can hold half a character, which no tokenizer takes.
        if len(texts) > MAX_TEXTS:
            raise Refusal(413, f"q has {len(texts)} texts, and the limit is {MAX_TEXTS}: send them in several requests")
        end = self.tokenizer.eos_token
        sources = {i: [*way.lead, *self.tokenizer.tokenize(way.prompt + text), end] for i, text in enumerate(texts) if text.strip()}
        if any(len(source) > self.limit for source in sources.values()):
            raise Refusal(413, f"a text has over {self.limit} tokens: cut it into sentences")
        cut = [False] * len(texts)
        for i, result in zip(sources, await self.run(list(sources.values()), way.opening), strict=True):
            if isinstance(result, Exception):
                raise Refusal(500, str(result))
            tokens = result.hypotheses[0][len(way.opening):]
            texts[i] = self.tokenizer.decode(self.tokenizer.convert_tokens_to_ids(tokens), skip_special_tokens=True, clean_up_tokenization_spaces=False)
            cut[i] = tokens[-1:] != [end]
        reply = {"translatedText": texts} | ({"cut": cut} if any(cut) else {})
        return web.json_response(reply if many else {key: values[0] for key, values in reply.items()})

    async def languages(self, _: web.Request) -> web.Response:
        targets: dict[str, list[str]] = {tag: [] for tag in self.options.to} | {self.options.source: self.options.to}
        return web.json_response([{"code": tag, "name": LANGUAGES[tag]["name"], "targets": to} for tag, to in targets.items()])


async def health(_: web.Request) -> web.Response:
    return web.json_response({"status": "ok"})


@web.middleware
async def guard(request: web.Request, handler: Any) -> Any:
    try:
        if "Origin" in request.headers or not TOKEN and request.url.host not in LOOPBACK:
            raise Refusal(403, "web pages get no answer, nor does any name but localhost unless XINFOTABS_TOKEN is set")
        return await handler(request)
    except Refusal as refusal:
        status, message = refusal.args
    except (ValueError, RecursionError):
        status, message = 400, "cannot read the body: send JSON or a form, in UTF-8"
    return web.json_response({"error": message}, status=status, headers={"Retry-After": "1"} if status == 429 else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="a name on the hub, or a folder: Marian, M2M100, NLLB, mBART-50, MADLAD or T5")
    parser.add_argument("--from", dest="source", default="en")
    parser.add_argument("--to", required=True, type=lambda tags: tags.split(","), help="such as de,fr")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--compute-type", default="auto", help="such as int8, float16 or float32 (default: the device's fastest)")
    parser.add_argument("--beam", type=int, choices=range(1, 65), metavar="N", default=4)
    parser.add_argument("--batch-tokens", type=int, default=2048, help="lower it if the GPU runs out of memory")
    parser.add_argument("--listen", default="127.0.0.1:5000", metavar="HOST:PORT")
    options = parser.parse_args()
    host, _, port = options.listen.rpartition(":")
    if not port.isdecimal() or not TOKEN and host.strip("[]") not in LOOPBACK:
        parser.error("--listen takes HOST:PORT, and any host but 127.0.0.1 needs a secret in XINFOTABS_TOKEN")
    if unknown := {options.source, *options.to} - LANGUAGES.keys():
        parser.error(f"unknown language {unknown.pop()}: `xinfotabs langs` lists the codes")
    if options.device == "cuda" and not ctranslate2.get_cuda_device_count():
        parser.error("CTranslate2 finds no GPU: check the driver, or use --device cpu")
    server, app = Server(options), web.Application(middlewares=[guard], client_max_size=MAX_BODY)
    app.add_routes([web.post("/translate", server.translate), web.get("/languages", server.languages), web.get("/health", health)])
    web.run_app(app, host=host.strip("[]") or None, port=int(port))


if __name__ == "__main__":
    main()
