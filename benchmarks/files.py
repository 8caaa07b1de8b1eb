"""The command on a large CSV, and the data-frame calls, against `parse_many` on the same distinct addresses.

    python benchmarks/files.py [--rows 1000000] [--parts one-core two-cores frames]

For Linux. The command's times include its start-up, and `parse_many`'s do not. On a busy machine, trust only the
rates by CPU time; the two-core ratio needs two idle cores.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")

SOURCES = [Path("assets/ccks2021/final_test.txt"), Path("assets/nationwide/unlabelled.txt")]
PARTS = ["one-core", "two-cores", "frames"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float | None = None  # the peak of the largest process


def distinct_addresses() -> Iterator[str]:
    """Real addresses, again and again with another room number."""
    lines = (line for path in SOURCES for line in path.read_text(encoding="utf-8").splitlines())
    texts = list(dict.fromkeys(line.rpartition("\x01")[2] for line in lines))
    return (f"{text}{room}室" for room in count(101) for text in texts)


def time_command(source: Path, cores: list[int]) -> Cost:
    command = [sys.executable, "-m", "spacy_zh_address.cli", "parse", "-qi", source, "-o", source.with_name("out.csv")]
    start = time.perf_counter()
    process = subprocess.Popen(command, preexec_fn=partial(os.sched_setaffinity, 0, cores))  # type: ignore[arg-type]
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The command failed.")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def time_call(call: Callable[[], object]) -> Cost:
    start, cpu_start = time.perf_counter(), time.process_time()
    call()
    return Cost(time.perf_counter() - start, time.process_time() - cpu_start)


def time_library(texts: list[str], with_frames: bool) -> dict[str, Cost]:
    from spacy_zh_address import parse_column, parse_many
    from spacy_zh_address.parser import default_parser
    from spacy_zh_address.tables.fields import DEFAULT_FIELDS

    list(parse_many(texts[:100]))
    costs = {"parse_many": time_call(lambda: deque(map(attrgetter(*DEFAULT_FIELDS), parse_many(texts)), 0))}
    for library in ["pandas", "polars"] * with_frames:
        default_parser.cache_clear()  # or the resolver would remember these addresses
        costs[library] = time_call(partial(parse_column, __import__(library).Series(texts)))
    return costs


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("--rows", type=int, default=1_000_000)
    arguments.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = arguments.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if "two-cores" in options.parts and len(cores) < 2:
        arguments.error("two-cores needs two cores")

    # The command goes first, while this process is small: a child's peak memory starts at its parent's.
    commands = {}
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "orders.csv")
        with source.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["订单号", "收货地址", "金额"])
            writer.writerows((f"{n:08}", text, "19.90") for n, text in zip(range(options.rows), distinct_addresses()))
        if {"one-core", "two-cores"} & set(options.parts):
            commands["command, one core"] = time_command(source, cores[:1])
        if "two-cores" in options.parts:
            commands["command, two cores"] = time_command(source, cores[:2])
    os.sched_setaffinity(0, cores[:1])
    costs = time_library(list(islice(distinct_addresses(), options.rows)), "frames" in options.parts) | commands

    print(f"{options.rows:,} distinct rows")
    print(f"{'':20}{'rows/s':>10}{'rows/CPU s':>12}{'of parse_many, by CPU':>23}{'peak MB':>9}")
    for name, (seconds, cpu_seconds, megabytes) in costs.items():
        share, memory = costs["parse_many"].cpu_seconds / cpu_seconds, f"{megabytes:.0f}" if megabytes else ""
        print(f"{name:20}{options.rows / seconds:>10,.0f}{options.rows / cpu_seconds:>12,.0f}{share:>23.0%}{memory:>9}")
    if "two-cores" in options.parts:
        print(f"Two cores against one: {costs['command, one core'].seconds / costs['command, two cores'].seconds:.2f}x")


if __name__ == "__main__":
    main()
