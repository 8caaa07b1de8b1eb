"""The progress bar and the closing count, both on standard error."""

import sys
import time
from collections import Counter
from typing import Any

from ..divisions.paths import STATUSES
from .batches import Result

_SECONDS_BEFORE_BAR = 1


class Progress:
    def __init__(self, estimated_rows: int | None, is_quiet: bool) -> None:
        self.estimated_rows, self.is_quiet = estimated_rows, is_quiet
        self.statuses = Counter[str]()
        self.unknown_hints, self.first_unknown_hint = 0, 0
        self.started = 0.0
        self.bar: Any = None

    def count(self, result: Result) -> Any:
        """Note a batch, and pass on what is to be written."""
        self.statuses += result.statuses
        self.unknown_hints += len(result.unknown_hints)
        self.first_unknown_hint = self.first_unknown_hint or min(result.unknown_hints, default=0)
        self.started = self.started or time.monotonic()
        if self.bar is not None:
            self.bar.total = self.estimated_rows and max(self.estimated_rows, self.statuses.total())
            self.bar.update(result.statuses.total())
        elif not self.is_quiet and time.monotonic() - self.started > _SECONDS_BEFORE_BAR:
            from tqdm import tqdm

            interval = 0.2 if sys.stderr.isatty() else 10  # a log needs few lines
            done = self.statuses.total()
            self.bar = tqdm(total=self.estimated_rows, initial=done, unit=" rows", mininterval=interval, leave=False)
        return result.encoded

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()

    def summary(self) -> list[str]:
        lines = []
        if self.unknown_hints:
            lines.append(
                f"Hints that name no single division were ignored: {self.unknown_hints:,}, "
                f"the first in row {self.first_unknown_hint}."
            )
        if not self.is_quiet:
            counts = ", ".join(f"{status} {self.statuses[status]:,}" for status in STATUSES)
            lines.append(f"{self.statuses.total():,} {'row' if self.statuses.total() == 1 else 'rows'}: {counts}")
        return lines
