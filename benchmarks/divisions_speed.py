"""The time that the table takes to load, and that the resolver takes for an address, beside the tagger's.

Every address is distinct, and the resolver is new for each row, so its memory of how addresses start begins empty.
"""

import argparse
import time

from timing import distinct_addresses

from spacy_zh_address.divisions.resolver import Resolver
from spacy_zh_address.parser import Parser

BATCH = 400
SIZES = (2_000, 10_000, 40_000)

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--model", help="a trained pipeline, in place of the shipped one")
    options = arguments.parse_args()
    start = time.process_time()
    Resolver()
    print(f"Loading the table and its index: {time.process_time() - start:.2f} s\n")
    tagger, texts = Parser(options.model).tagger, distinct_addresses()
    tagger.tag(texts[-BATCH:])
    print("| Addresses | Tagger, µs | Resolver, µs | Resolver, start seen before, µs |\n|---|---|---|---|")
    for size in SIZES:
        resolver, seconds = Resolver(), [0.0, 0.0, 0.0]
        for first in range(0, size, BATCH):
            batch, times = texts[first : first + BATCH], [time.process_time()]
            elements = tagger.tag(batch)
            for _ in range(2):
                times.append(time.process_time())
                list(map(resolver.resolve, batch, elements))
            times.append(time.process_time())
            seconds = [total + after - before for total, before, after in zip(seconds, times, times[1:])]
        print("|", " | ".join(map(str, (size, *(f"{1e6 * total / size:.1f}" for total in seconds)))), "|")
