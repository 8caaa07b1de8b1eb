"""Editing a list of elements, which stays in order and without overlaps."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter

from ..elements import NOT_PLACES, Element, LabelledSpan
from ..normalize import fold

_START, _END = itemgetter(1), itemgetter(2)


class Tagged:
    """A text and its elements, while rules correct them."""

    def __init__(self, text: str, elements: list[Element]) -> None:
        self.text, self.folded, self.elements = text, fold(text), elements

    def within(self, start: int, end: int) -> list[Element]:
        """The elements that overlap this stretch."""
        return self.elements[bisect_right(self.elements, start, key=_END) : bisect_left(self.elements, end, key=_START)]

    def element(self, span: LabelledSpan, confidence: float) -> Element:
        start, end, label = span
        return Element(label, start, end, self.text[start:end], confidence)

    def overlay(self, new: Iterable[Element]) -> None:
        """Put each new element in the place of those that it overlaps. A place keeps its characters before it."""
        if not (new := sorted(new, key=_START)):
            return
        old, result, index, position = self.elements, [], 0, 0
        for element in new:
            if element.start < position:
                continue
            while index < len(old) and old[index].start < element.end:
                label, start, end, _, confidence = old[index]
                if end <= element.start:
                    result.append(old[index])
                elif label not in NOT_PLACES and (kept := self.folded[start : element.start].rstrip(" ,([")):
                    result.append(self.element((start, start + len(kept), label), confidence))
                index += 1
            result.append(element)
            position = element.end
        self.elements = result + old[index:]
