"""A lazy, ordered map over processes.

The standard pools share one pipe for results, and wait on it for ever if a worker is killed while it writes.
Here each worker has its own, which closes when it dies.
"""

import os
import signal
from collections.abc import Callable, Iterator
from itertools import count, islice
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from threading import Thread
from typing import Any

_QUEUED = 3  # items sent to a worker and not yet answered, so that it never waits for the next


def map_in_workers(function: Callable[[Any], Any], items: Iterator[Any], workers: int) -> Iterator[Any]:
    processes, loads = [], dict[Any, int]()
    try:
        for _ in range(workers):
            ours, theirs = Pipe()
            process = Process(target=_serve, args=(function, theirs), daemon=True)
            process.start()
            theirs.close()
            processes.append(process)
            loads[ours] = 0
        yield from _in_order(enumerate(items), loads)
    except (EOFError, ConnectionError):
        raise ChildProcessError("A worker was killed, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        for process, pipe in zip(processes, loads):
            process.kill()
            process.join()
            pipe.close()


def _in_order(numbered: Iterator[tuple[int, Any]], loads: dict[Any, int]) -> Iterator[Any]:
    results: dict[int, Any] = {}
    for wanted in count():
        while wanted not in results:
            # Results that wait for an earlier one count too, so that one slow worker cannot fill the memory.
            room = max(_QUEUED * len(loads) - sum(loads.values()) - max(len(results) - len(loads), 0), 0)
            for item in islice(numbered, room):
                idlest = min(loads, key=loads.__getitem__)
                idlest.send(item)
                loads[idlest] += 1
            if not any(loads.values()):
                return
            for pipe in wait(list(loads)):
                number, result = _receive(pipe)
                results[number] = result
                loads[pipe] -= 1
        if isinstance(results[wanted], Exception):
            raise results[wanted]
        yield results.pop(wanted)


def _receive(pipe: Any) -> tuple[int, Any]:
    try:
        return pipe.recv()
    except OSError:  # the message broke off
        raise EOFError from None


def _serve(function: Callable[[Any], Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers it
    inbox: SimpleQueue[tuple[int, Any]] = SimpleQueue()

    def receive() -> None:  # in a thread, or each side could wait for the other to read
        while True:
            inbox.put(pipe.recv())

    def end_with_parent() -> None:
        parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    for task in (receive, end_with_parent):
        Thread(target=task, daemon=True).start()
    while True:
        number, item = inbox.get()
        try:
            result = function(item)
        except Exception as error:
            result = error
        pipe.send((number, result))
