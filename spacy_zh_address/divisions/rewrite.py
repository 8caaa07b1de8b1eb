"""Writes out what is left of an address once its divisions are taken away."""

import re
from collections.abc import Sequence

from ..elements import Element

Span = tuple[int, int]

_LONGEST_GAP = 8
_FIELD_BREAK = re.compile("[\n\r:：]|地址|地区|门牌|住址")
_CLOSERS = {")": "(", "）": "（", "]": "[", "】": "【", "》": "《", "”": "“"}


def cut(elements: Sequence[Element], spans: Sequence[Span]) -> list[Element]:
    """The elements without the stretches in `spans`, which are in order."""
    kept = []
    for element in elements:
        label, start, end, text, confidence = element
        for cut_start, cut_end in spans:
            if cut_start < end and start < cut_end:
                if start < cut_start:
                    kept.append(Element(label, start, cut_start, text[: cut_start - start], confidence))
                start, text = cut_end, text[cut_end - start :]
        if start == element.start:
            kept.append(element)
        elif start < end:
            kept.append(Element(label, start, end, text, confidence))
    return kept


def join(text: str, pieces: Sequence[Element], elements: Sequence[Element]) -> str:
    """The pieces as written, with the separators between them, but with no other element and no field's label."""
    if not pieces:
        return ""
    starts = {element.start for element in elements}
    parts, end = [], pieces[0].start
    for piece in pieces:
        if 0 < piece.start - end <= _LONGEST_GAP and starts.isdisjoint(range(end, piece.start)):
            gap = text[end : piece.start]
            if not _FIELD_BREAK.search(gap):
                parts.append(gap)
        parts.append(piece.text)
        end = piece.end
    return with_closer("".join(parts), text[end : end + 1])


def with_closer(written: str, following: str) -> str:
    """A closing bracket carries no label, but belongs to the address if its opening one does."""
    if following in _CLOSERS and written.count(_CLOSERS[following]) > written.count(following):
        return written + following
    return written
