import multiprocessing
import os
from contextlib import closing
from itertools import count, islice

import pytest

from spacy_zh_address import Parser
from spacy_zh_address.cli import workers
from spacy_zh_address.cli.batches import Job
from spacy_zh_address.cli.workers import map_in_workers
from spacy_zh_address.tables.writing import CsvWriter


def test_items_larger_than_a_pipe_come_back_in_order():
    items = [letter * 1_000_000 for letter in "abcdefghij"]
    assert list(map_in_workers(str.upper, iter(items), 2)) == [item.upper() for item in items]


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with closing(map_in_workers(abs, numbers, 2)) as results:
        assert list(islice(results, 50)) == list(range(50))
    assert next(numbers) <= 60
    assert not multiprocessing.active_children()


def test_a_dead_worker_is_an_error_and_no_hang():
    with pytest.raises(ChildProcessError, match="killed"):
        list(map_in_workers(os._exit, count(), 2))


def test_spawned_workers_as_on_windows_and_macos(monkeypatch):
    monkeypatch.setattr(workers, "Process", multiprocessing.get_context("spawn").Process)
    job, batch = Job(Parser(), 0, None, CsvWriter(["text"], ["code"])), [(1, ["浙江省杭州市"])]
    assert list(map_in_workers(job.run, iter([batch]), 1)) == [job.run(batch)]
