"""From characters to rows of the window network's embedding table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..models.gazetteer import GOLDEN, Gazetteer, Slots, bucket, extend_hash, look_up
from ..models.kernels import Ints, inline, kernel
from ..normalize import Codes
from .dictionary import LONGEST_ENTRY, TAG_BITS

_CHARACTER_BITS = 14
_TAG_MASK = (1 << TAG_BITS) - 1
_ALL_WORDS = 52  # the count of all the dictionary's words, on the scale of its frequencies
_UNSEEN = -(1 << 28)
_EMPTY = len(Gazetteer({}).slots)

# A character's place in a dictionary word: alone; first or last of two; first, inside or last of three, or of more.
_PLACES = 9
CHARACTER, BIGRAM, _SHAPE, _MARGIN, _FIRST_PLACE = range(5)
PLAIN_COLUMNS = _MARGIN  # those that need no dictionary
COLUMNS = _FIRST_PLACE + 2 * _PLACES
_ROWS_A_COLUMN = 128  # for all but the characters and bigrams


def table_rows(bigram_bits: int) -> int:
    return COLUMNS * _ROWS_A_COLUMN + (1 << _CHARACTER_BITS) + (1 << bigram_bits)


@kernel
def feature_rows(masked: Codes, kinds: NDArray[np.uint8], lengths: Ints, dictionary: Slots, bigram_bits: int) -> Ints:
    """(characters, COLUMNS), with -1 for a feature that is absent."""
    rows = np.full((len(masked), COLUMNS), -1, np.int32)
    characters = COLUMNS * _ROWS_A_COLUMN
    bigrams = characters + (1 << _CHARACTER_BITS)
    longest = 0
    for length in lengths:
        longest = max(longest, length)
    entries, best = np.empty((longest, LONGEST_ENTRY), np.int32), np.empty((3, longest + 1), np.int32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        last, second_last = np.uint32(0), np.uint32(0)
        for t in range(start, stop):
            code = masked[t]
            rows[t, CHARACTER] = characters + bucket(np.uint64(code) * GOLDEN, _CHARACTER_BITS)
            rows[t, BIGRAM] = bigrams + bucket(extend_hash(extend_hash(GOLDEN, last), code), bigram_bits)
            rows[t, _SHAPE] = _SHAPE * _ROWS_A_COLUMN + 4 * kinds[t] + 2 * (code == last) + (code == second_last)
            last, second_last = code, last
        if len(dictionary) > _EMPTY:
            _find_entries(masked, start, length, dictionary, entries, best)
            _describe_entries(entries, best, start, length, rows)
    return rows


@inline
def _log_probability(entry: Any) -> Any:
    return (entry >> TAG_BITS) - _ALL_WORDS


@inline
def _find_entries(masked: Codes, start: int, length: int, dictionary: Slots, entries: Ints, best: Ints) -> None:
    """Fill `entries[first, size - 1]`, and `best` with the scores of the likeliest words before and after each cut."""
    best[0, 0] = best[1, length] = 0
    for first in range(length):
        key, entry = np.uint64(0), 0
        for more in range(LONGEST_ENTRY):
            if entry >= 0 and first + more < length:
                key = extend_hash(key, masked[start + first + more])
                entry = look_up(dictionary, key)
                entries[first, more] = max(entry, 0)
            else:
                entries[first, more] = 0
        best[0, first + 1] = best[2, first] = _UNSEEN
    for first in range(length):
        for more in range(LONGEST_ENTRY):
            if entries[first, more] or not more:
                end = first + more + 1
                best[0, end] = max(best[0, end], best[0, first] + _log_probability(entries[first, more]))


@inline
def _describe_entries(entries: Ints, best: Ints, start: int, length: int, rows: Ints) -> None:
    for first in range(length - 1, -1, -1):
        best[1, first] = _UNSEEN
        for more in range(LONGEST_ENTRY):
            entry = entries[first, more]
            if entry or not more:
                rest = _log_probability(entry) + best[1, first + more + 1]
                best[1, first] = max(best[1, first], rest)
                is_likeliest = best[0, first] + rest == best[0, length]
                strength = 2 * (entry >> (TAG_BITS + 2)) + is_likeliest
                for t in range(first, first + more + 1):
                    place = (0, 1, 3, 6)[min(more, 3)] + (t > first) + (t == first + more and more > 1)
                    column = _FIRST_PLACE + 2 * place
                    rows[start + t, column] = column * _ROWS_A_COLUMN + (entry & _TAG_MASK)
                    rows[start + t, column + 1] = (column + 1) * _ROWS_A_COLUMN + strength
                    if t > first:
                        best[2, t] = max(best[2, t], best[0, first] + rest)
    # How much likelier the text is with a cut before the character than with a word across it.
    for t in range(1, length):
        margin = min(max((best[0, t] + best[1, t] - best[2, t]) >> 2, -10), 8) if best[2, t] > _UNSEEN else 9
        rows[start + t, _MARGIN] = _MARGIN * _ROWS_A_COLUMN + 10 + margin
