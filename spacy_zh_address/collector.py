"""Keeping Python's cyclic garbage collector out of loading, and out of a batch."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_pauses: list[None] = []  # one for each block that has switched the collector off


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes thousands of objects and frees none. Counting them would set off full collections."""
    if not gc.isenabled():
        yield
        return
    _pauses.append(None)
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
        del _pauses[-1:]


def _resume_in_child() -> None:
    """The thread that paused the collector does not live on in a forked process."""
    if _pauses:
        _pauses.clear()
        gc.enable()


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(after_in_child=_resume_in_child)
