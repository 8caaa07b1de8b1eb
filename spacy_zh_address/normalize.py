"""Normalisation that keeps the length, so that offsets always point into the caller's text."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FOLDS_PATH = Path(__file__).parent / "data" / "folds.txt"
TABLE_SIZE = 0x30000  # nothing past the Supplementary Ideographic Plane is folded
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")

Codes = NDArray[np.uint32]


def to_codes(text: str) -> Codes:
    """The code point of each character, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def to_text(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def fold(text: str) -> str:
    """Half-width, lower-case, simplified text. Line breaks become "\\n" and other blanks a space."""
    return text.translate(_folds())


def mask(text: str) -> str:
    """The text as the taggers see it: folded, with every digit as 0 and every Latin letter as a."""
    return to_text(mask_codes(to_codes(text)))


def mask_codes(codes: Codes) -> Codes:
    return _mask_table().take(codes, mode="clip")


@cache
def _folds() -> memoryview:
    """For each code point, the one that it folds to. `translate` reads this faster than a dict that lacks most."""
    pairs = FOLDS_PATH.read_text(encoding="ascii").split()
    written, folded = np.array([int(number, 16) for number in pairs]).reshape(-1, 2).T
    table = np.arange(TABLE_SIZE, dtype=np.uint32)
    table[written] = folded
    return table.data


@cache
def _mask_table() -> Codes:
    table = np.array(_folds())
    table[(table >= ord("0")) & (table <= ord("9"))] = ord("0")
    table[(table >= ord("a")) & (table <= ord("z"))] = ord("a")
    table[0xD800:0xE000] = 0xFFFD  # a lone surrogate, as a Doc has to hold it
    return table
