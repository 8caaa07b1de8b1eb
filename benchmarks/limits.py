"""Time on awkward texts up to the limit, under a cap on memory, and memory over millions of distinct addresses."""

import argparse
import random
import resource
import time
from collections import deque

from spacy_zh_address import extract, parse, parse_many, segment
from spacy_zh_address.training.generator import generate_address

REPEATED = [
    "7",
    " ",
    "朝阳区",
    "13900000000,",
    "1-",
    "王先生",
    "杭州市西湖区文三路8号",
    "浙江省",
    "，放门卫",
    "😀",
    "8号",
]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def long_texts() -> None:
    for name, call in {"parse": lambda text: parse(text).key(), "extract": extract, "segment": segment}.items():
        call("杭州市8号")
        for piece in REPEATED:
            seconds = []
            for size in (100_000, 1_000_000):
                start = time.process_time()
                call((piece * size)[:size])
                seconds.append(time.process_time() - start)
            print(f"{name} {piece!r}: {seconds[0]:.2f} s, and {seconds[1]:.2f} s for ten times as much", flush=True)
    print(f"peak {peak_megabytes():.0f} MB")


def many_texts(millions: int) -> None:
    rng = random.Random(0)
    pool = [generate_address(rng).text for _ in range(200_000)]
    for million in range(millions):
        numbers = range(million * 10**6, (million + 1) * 10**6)
        deque(parse_many(f"{rng.choice(pool)}{number}室" for number in numbers), maxlen=0)
        print(f"{million + 1} million: peak {peak_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--millions", type=int, help="parse this many million addresses, in place of the long texts")
    millions = options.parse_args().millions
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    many_texts(millions) if millions else long_texts()
