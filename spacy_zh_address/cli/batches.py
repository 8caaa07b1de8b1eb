"""Parsing a table in batches, in order, on every core and in bounded memory."""

import os
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ..tables.cells import cell_text, read_hints
from ..tables.table import NumberedRow, Table
from ..tables.writing import Writer

if TYPE_CHECKING:
    from ..parser import Parser

_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 200_000
_BATCHES_BEFORE_WORKERS = 4  # a small file is done before workers would have started
_MOST_WORKERS = 16  # the one process that reads cannot feed more


class Result(NamedTuple):
    encoded: Any
    statuses: Counter[str]
    unknown_hints: list[int]  # row numbers


class Job(NamedTuple):
    parser: "Parser"
    column: int
    hint_column: int | None
    writer: Writer

    def run(self, batch: list[NumberedRow]) -> Result:
        rows = [row for _, row in batch]
        hints, unknown = None, list[int]()
        if self.hint_column is not None:
            hints, unknown = read_hints(self.parser, [row[self.hint_column] for row in rows])
        addresses: list[Any] = []
        try:
            addresses.extend(self.parser.parse_many([cell_text(row[self.column]) for row in rows], hints))
        except ValueError as error:
            raise ValueError(f"Row {batch[len(addresses)][0]}: {error}") from None
        statuses = Counter(address.status for address in addresses)
        return Result(self.writer.encode(rows, addresses), statuses, [batch[position][0] for position in unknown])


def batches(table: Table) -> Iterator[list[NumberedRow]]:
    batch, size, column = [], 0, table.column
    for numbered in table.rows:
        batch.append(numbered)
        size += len(cell_text(numbered[1][column]))
        if len(batch) == _BATCH_ROWS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def run_batches(job: Job, batches: Iterator[list[NumberedRow]], jobs: int | None) -> Generator[Result, None, None]:
    """The first batch runs here, so that forked workers inherit the compiled kernels and the loaded tables."""
    workers = jobs or min(_usable_cores(), _MOST_WORKERS)
    yield from map(job.run, islice(batches, 1))
    ahead = list(islice(batches, _BATCHES_BEFORE_WORKERS))
    if workers == 1 or len(ahead) < _BATCHES_BEFORE_WORKERS:
        yield from map(job.run, chain(ahead, batches))
    else:
        from .workers import map_in_workers

        yield from map_in_workers(job.run, chain(ahead, batches), workers)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
