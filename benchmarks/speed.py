"""Each interface beside its peer, and the cost of each stage. Needs python-crfsuite and cpca."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import cpca
import spacy
from crfsuite import CRFsuite
from timing import Job, distinct_addresses, rates

from spacy_zh_address import Address, Parser, extract
from spacy_zh_address.collector import collector_paused
from spacy_zh_address.models.inputs import prepare
from spacy_zh_address.training.corpus import read_texts
from spacy_zh_address.training.generator import generate_address, in_prose, order_message

BATCH = 400


def consume(results: Iterable[Any]) -> None:
    deque(results, maxlen=0)


def read(address: Address) -> Any:
    return address.province, address.code, address.status, address.rest, address.phone, address.elements[-1:]


def report(title: str, jobs: dict[str, Job], texts: Sequence[str]) -> None:
    """The first job is the peer."""
    measured = rates(jobs, texts)
    print(f"\n| {title} | A second | µs each | Against the first row |\n|---|--:|--:|--:|")
    for name, rate in measured.items():
        print(f"| {name} | {rate:,.0f} | {1e6 / rate:.1f} | {rate / next(iter(measured.values())):.2f}× |")


def interfaces(texts: list[str]) -> None:
    peer, parser, nlp = CRFsuite(), Parser(), spacy.load("zh_address")
    added = spacy.blank("zh")
    added.add_pipe("zh_address")
    batched: dict[str, Job] = {
        "python-crfsuite": peer.tags,
        "parse_many": lambda part: consume(map(read, parser.parse_many(part))),
        "nlp.pipe": lambda part: consume((doc.ents, read(doc._.address)) for doc in nlp.pipe(part)),
        'add_pipe("zh_address")': lambda part: consume((doc.ents, read(doc._.address)) for doc in added.pipe(part)),
        "cpca.transform": cpca.transform,
    }
    report("Batches", batched, texts)
    rng = random.Random(0)
    orders = [order_message(generate_address(rng), rng).text for _ in range(len(texts) // 6)]
    report("Order messages", {name: batched[name] for name in ("python-crfsuite", "parse_many")}, orders)
    single: dict[str, Job] = {
        "cpca.transform([text])": lambda part: consume(cpca.transform([text]) for text in part),
        "parse(text)": lambda part: consume(read(parser.parse(text)) for text in part),
        "nlp(text)": lambda part: consume(map(nlp, part)),
    }
    report("One call", single, texts[-3000:])


def stages(texts: list[str]) -> None:
    """Each row does the work of the rows before it too."""
    peer, parser = CRFsuite(), Parser()
    tagger: Any = parser.tagger

    def batched(job: Job) -> Job:
        return lambda part: consume(job(part[start : start + BATCH]) for start in range(0, len(part), BATCH))

    jobs: dict[str, Job] = {
        "python-crfsuite": peer.tags,
        "masking, phone patterns": batched(prepare),
        "+ features, network": batched(lambda part: consume(tagger.lattices(prepare(part)))),
        "+ decoder, confidence": batched(
            lambda part: [each.best_spans() for _, each in tagger.lattices(prepare(part))]
        ),
        "+ elements": batched(tagger.tag),
        "+ contacts, grouping, resolver": lambda part: consume(parser.parse_many(part)),
    }
    with collector_paused():  # a full collection would land on whichever stage was running
        report("Stages, cumulative", jobs, texts)


def documents() -> None:
    rng = random.Random(0)
    text = "".join(in_prose(generate_address(rng), rng, []).text for _ in range(30_000))
    extract(text[-1000:])
    for size in (10_000, 100_000, 1_000_000):
        start = time.process_time()
        found = extract(text[:size])
        print(f"extract, {size:,} characters: {len(found):,} addresses in {time.process_time() - start:.3f} s")


def start_up() -> None:
    def seconds(code: str, cache: str) -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True, env={**os.environ, "NUMBA_CACHE_DIR": cache})
        return time.perf_counter() - start

    text = "浙江省杭州市示例路8号"
    programs = {
        "import spacy": "import spacy",
        "parse": f"from spacy_zh_address import parse; parse({text!r})",
        "spacy.load": f"import spacy; spacy.load('zh_address')({text!r})",
    }
    with tempfile.TemporaryDirectory() as cache:
        for name, code in programs.items():
            first = seconds(code, cache)
            print(f"{name}: first run {first:.1f} s, then {min(seconds(code, cache) for _ in range(5)):.2f} s")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parts", nargs="*", default=["interfaces", "stages", "documents", "start"])
    options.add_argument("--texts", type=Path, help="one address a line, in place of the competition's test file")
    options.add_argument("--count", type=int, default=36_000)
    arguments = options.parse_args()
    addresses = (list(dict.fromkeys(read_texts(arguments.texts))) if arguments.texts else distinct_addresses())[
        : arguments.count
    ]
    parts = {"interfaces": lambda: interfaces(addresses), "stages": lambda: stages(addresses)}
    for part in arguments.parts:
        {**parts, "documents": documents, "start": start_up}[part]()
