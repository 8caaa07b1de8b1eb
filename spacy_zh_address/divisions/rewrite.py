"""Writes out what is left of an address once its divisions are taken away."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from ..elements import Element

Span = tuple[int, int]
Clue = tuple[str, int, int, str]  # an element without its confidence, which differs from address to address

_END = itemgetter(2)
_LONGEST_GAP = 8
_FIELD_BREAK = re.compile("[\n\r:：]|地址|地区|门牌|住址")
_OPENERS = {")": "(", "）": "（", "]": "[", "】": "【", "》": "《", "”": "“"}


def cut(pieces: Sequence[Clue | Element], spans: Sequence[Span]) -> list[Any]:
    """The pieces, as plain tuples, without the stretches in `spans`, which are in order."""
    kept = []
    for piece in pieces:
        (label, start, end, text), confidence = piece[:4], piece[4:]
        for cut_start, cut_end in spans:
            if cut_start < end and start < cut_end:
                if start < cut_start:
                    kept.append((label, start, cut_start, text[: cut_start - start]) + confidence)
                start, text = cut_end, text[cut_end - start :]
        if start < end:
            kept.append((label, start, end, text) + confidence)
    return kept


def join(text: str, pieces: Sequence[Clue | Element], elements: Sequence[Element]) -> str:
    """The pieces as written, with the separators between them, but with no other element and no field's label."""
    if not pieces:
        return ""
    written, end = "", pieces[0][1]
    for piece in pieces:
        if piece[1] != end and piece[1] - end <= _LONGEST_GAP:
            gap = text[end : piece[1]]
            if not _FIELD_BREAK.search(gap) and _is_empty(elements, end, piece[1]):
                written += gap
        written += piece[3]
        end = piece[2]
    closer = text[end : end + 1]  # it has no label, but belongs to the address if the opening bracket does
    if closer in _OPENERS and written.count(_OPENERS[closer]) > written.count(closer):
        return written + closer
    return written


def _is_empty(elements: Sequence[Element], start: int, end: int) -> bool:
    """Whether no element reaches into a stretch."""
    following = bisect_right(elements, start, key=_END)
    return following == len(elements) or elements[following].start >= end
