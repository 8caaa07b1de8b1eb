"""What a segmenter reads: texts end to end, with the cuts that no model may choose."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.kernels import Ints, kernel
from ..normalize import TABLE_SIZE, Codes, mask_codes, to_codes

Cuts = NDArray[np.int8]  # for each character: does a word start at it?
JOIN, CUT, OPEN = 0, 1, -1

HAN, DIGIT, LETTER, SIGN, BLANK, EMOJI, FLAG, MARK, JOINER = range(9)
_KIND_SHIFT = 24
_FIRST_CJK = 0x2E80


class Batch(NamedTuple):
    written: Codes
    masked: Codes
    kinds: NDArray[np.uint8]
    lengths: Ints  # of the texts
    fixed: Cuts  # OPEN where the model decides


def read_batch(texts: Sequence[str]) -> Batch:
    """A run of digits, of letters or of blanks stays whole, and so does an emoji. Blanks and emoji stand alone."""
    written, lengths = to_codes("".join(texts)), np.array(list(map(len, texts)), np.int32)
    masked, kinds, fixed = _read(written, lengths, _character_table())
    return Batch(written, masked, kinds, lengths, fixed)


def cuts_of(words: Sequence[str]) -> Cuts:
    lengths = np.array([len(word) for word in words if word], np.int64)
    cuts = np.zeros(lengths.sum(), np.int8)
    cuts[lengths.cumsum() - lengths] = CUT
    return cuts


@cache
def _character_table() -> Codes:
    """For each code point, its kind and the character that the networks see."""
    masked = mask_codes(np.arange(TABLE_SIZE, dtype=np.uint32))
    is_alphanumeric = np.char.isalnum(masked.view("U1"))
    kinds = np.where(is_alphanumeric, HAN, SIGN).astype(np.uint32)
    kinds[np.char.isalpha(masked.view("U1")) & (masked < _FIRST_CJK)] = LETTER
    kinds[0xAC00:0xD7A4] = LETTER  # Korean is written with spaces
    kinds[masked == ord("0")] = DIGIT
    kinds[(masked == ord(" ")) | (masked == ord("\n"))] = BLANK
    kinds[0x2600:0x2776] = kinds[0x1F000:0x1FB00] = EMOJI
    kinds[:0x20][kinds[:0x20] == SIGN] = kinds[0xD800:0xE000] = EMOJI  # controls and surrogates stand alone too
    kinds[0x1F1E6:0x1F200] = FLAG
    kinds[[code for code in range(0x300, _FIRST_CJK) if unicodedata.category(chr(code))[0] == "M"]] = MARK
    kinds[0xFE00:0xFE10] = kinds[0x1F3FB:0x1F400] = MARK  # variation selectors, skin tones
    kinds[0x200D] = JOINER
    masked[kinds == LETTER] = ord("a")
    masked[kinds >= BLANK] = ord(",")  # training corpora have none of these, and they divide a text as a comma does
    return (masked | kinds << _KIND_SHIFT).astype(np.uint32)


@kernel
def _read(written: Codes, lengths: Ints, table: Codes) -> tuple[Codes, NDArray[np.uint8], Cuts]:
    masked, kinds = np.empty(len(written), np.uint32), np.empty(len(written), np.uint8)
    fixed = np.empty(len(written), np.int8)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        before, is_joined = BLANK, False  # the last character that is no mark; whether a joiner follows it
        for t in range(start, stop):
            entry: Any = np.int64(table[written[t] if written[t] < TABLE_SIZE else TABLE_SIZE - 1])
            kind = entry >> _KIND_SHIFT
            masked[t], kinds[t] = entry & ((1 << _KIND_SHIFT) - 1), min(kind, SIGN)
            if kind >= MARK and before != BLANK:
                fixed[t], is_joined = JOIN, kind == JOINER
                continue
            if t == start:
                fixed[t] = CUT
            elif kind == before and (kind in (DIGIT, LETTER, BLANK, FLAG) or kind == EMOJI and is_joined):
                fixed[t] = JOIN
            else:
                fixed[t] = CUT if max(kind, before) >= BLANK else OPEN
            before, is_joined = kind, False
    return masked, kinds, fixed
