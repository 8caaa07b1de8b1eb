"""What a network reads: a batch of texts as one array of masked characters, in windows of bounded length."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from thinc.types import Ragged

from ..contacts.numbers import find_numbers
from ..elements import LabelledSpan
from ..normalize import Codes, mask_codes, to_codes, to_text
from .kernels import Ints, kernel

LONGEST_WINDOW = 200  # with a prompt, still within a transformer's 512 positions
_PLACEHOLDERS = {"phone": "☎", "idcard": "☰"}
_FEWEST_DIGITS = 5
# Where to end a window, best first. The last takes anything but the inside of a number.
_WINDOW_ENDS = [re.compile(f".*{end}", re.DOTALL) for end in ("[。!?]", "\n", "[;,]", "[ 、]", "[^☎☰]", "")]


class Inputs(NamedTuple):
    codes: Codes  # all the texts, end to end
    text_ends: Ints
    windows: Ints  # their lengths; none is empty, and none spans two texts
    known: list[LabelledSpan]  # elements that are certain, such as phones, with offsets into `codes`

    def chunks(self, size: int) -> Iterator[tuple[int, Ragged]]:
        """Runs of whole windows of about `size` characters, each with its offset."""
        if len(self.codes) <= size:
            yield 0, Ragged(self.codes, self.windows)
            return
        ends = np.cumsum(self.windows)
        start = 0
        for windows in np.split(self.windows, np.flatnonzero(np.diff((ends - 1) // size)) + 1):
            stop = start + int(windows.sum())
            yield start, Ragged(self.codes[start:stop], windows)
            start = stop


def prepare(texts: Sequence[str]) -> Inputs:
    """Mask the texts, and blank out the numbers that patterns find: a network that sees zeros cannot check them."""
    codes = mask_codes(to_codes("".join(texts)))
    sizes = list(map(len, texts))
    lengths = np.array(sizes, np.int32)
    text_ends, with_digits = _survey(codes, lengths)
    numbers = []
    for index in with_digits.tolist():
        for start, end, label in find_numbers(texts[index]):
            offset = int(text_ends[index]) - sizes[index]
            codes[offset + start : offset + end] = ord(_PLACEHOLDERS[label])
            numbers.append((offset + start, offset + end, label))
    if sizes and not 0 < min(sizes) <= max(sizes) <= LONGEST_WINDOW:
        windows = (window for end, size in zip(text_ends.tolist(), sizes) for window in _cut(codes, end - size, end))
        lengths = np.fromiter(windows, np.int32)
    return Inputs(codes, text_ends, lengths, numbers)


def _cut(codes: Codes, start: int, end: int) -> Iterator[int]:
    while end - start > LONGEST_WINDOW:
        text = to_text(codes[start : start + LONGEST_WINDOW])
        # A window is at least an eighth full, so that the work stays linear.
        found = next(filter(None, (pattern.match(text, LONGEST_WINDOW // 8) for pattern in _WINDOW_ENDS)))
        yield found.end()
        start += found.end()
    if end > start:
        yield end - start


@kernel
def _survey(codes: Codes, lengths: Ints) -> tuple[Ints, Ints]:
    """Where each text ends, and which texts have enough digits for a phone number."""
    ends, digits = np.empty_like(lengths), np.zeros_like(lengths)
    stop = 0
    for index in range(len(lengths)):
        start, stop = stop, stop + lengths[index]
        ends[index] = stop
        for t in range(start, stop):
            digits[index] += codes[t] == ord("0")
    return ends, np.flatnonzero(digits >= _FEWEST_DIGITS)  # type: ignore[return-value]
