"""Timing that the benchmarks share."""

import time
from collections.abc import Callable, Mapping, Sequence

from spacy_zh_address.training.corpus import read_texts

Job = Callable[[Sequence[str]], object]


def distinct_addresses() -> list[str]:
    """The competition's unlabelled test file, whose mix of lengths is like its labelled files'."""
    return list(dict.fromkeys(read_texts("assets/ccks2021/final_test.txt")))


def rates(jobs: Mapping[str, Job], texts: Sequence[str], rounds: int = 5) -> dict[str, float]:
    """Texts for each second of processor time.

    The jobs take turns, so that a busy moment hurts all alike. Each round has texts of its own, so that nothing is
    seen twice, and one more round warms up.
    """
    seconds = dict.fromkeys(jobs, 0.0)
    size = len(texts) // (rounds + 1)
    for number in range(rounds + 1):
        part = texts[number * size : (number + 1) * size]
        for name, job in jobs.items():
            start = time.process_time()
            job(part)
            seconds[name] += (time.process_time() - start) * bool(number)
    return {name: size * rounds / total for name, total in seconds.items()}
