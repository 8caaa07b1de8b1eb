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
def _folds() -> dict[int, int]:
    codes = [int(number, 16) for number in FOLDS_PATH.read_text(encoding="ascii").split()]
    return dict(zip(codes[::2], codes[1::2]))


@cache
def _mask_table() -> Codes:
    table = np.arange(TABLE_SIZE, dtype=np.uint32)
    table[list(_folds())] = list(_folds().values())
    table[(table >= ord("0")) & (table <= ord("9"))] = ord("0")
    table[(table >= ord("a")) & (table <= ord("z"))] = ord("a")
    return table
