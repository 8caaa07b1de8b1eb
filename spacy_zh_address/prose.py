"""Telling an address inside a sentence from a word that only looks like a place."""

import re
from collections.abc import Iterator

from .elements import CONTACT_LABELS, DIVISION_LABELS, NOT_PLACES, Element

_CONTEXT = 40
_FEWEST_PROSE_WORDS = 6
_HAN = re.compile("[一-鿿]")
_REST_OF_A_WORD = re.compile("(?!.{0,3}的)[一-鿿]{2}")
FULL_DIVISION = re.compile(".+[省市区县旗盟镇乡]|..+(?:州|街道|办事处|苏木)")
_NAMED = ("devzone", "community", "road", "poi")
_LOCATIVES = frozenset("在于到往至住:")
# The confidence that a road or a building needs with nothing else of an address beside it.
_SURE_ALONE, _SURE_AFTER_LOCATIVE = 0.9, 0.6


def drop_strays(folded: str, elements: list[Element]) -> list[Element]:
    """Without the runs of places that stand among unlabelled words and do not add up to an address."""
    kept: list[Element] = []
    runs = list(_runs(elements))
    for index, run in enumerate(runs):
        start, end = run[0].start, run[-1].end
        before = max(runs[index - 1][-1].end if index else 0, start - _CONTEXT)
        after = min(runs[index + 1][0].start if index + 1 < len(runs) else len(folded), end + _CONTEXT)
        is_led_to = folded[start - 1 : start] in _LOCATIVES
        if (
            _is_convincing(_without_modifiers(folded, run) or run, _SURE_AFTER_LOCATIVE if is_led_to else _SURE_ALONE)
            or _words(folded, before, start) + _words(folded, end, after) < _FEWEST_PROSE_WORDS
        ):
            kept += _without_goods(_without_goods(run)[::-1])[::-1]  # at either end
    return kept


def _without_goods(run: list[Element]) -> list[Element]:
    """Without a doubtful last place that contacts part from the address: in an order, that is mostly the goods."""
    *others, last = run
    is_doubtful = last.label in (*_NAMED, "subpoi") and last.confidence < 0.6
    if is_doubtful and any(element.label in _NAMED for element in others) and others[-1].label in CONTACT_LABELS:
        return others
    return run


def _words(folded: str, start: int, end: int) -> int:
    return len(_HAN.findall(folded, start, end))


def _runs(elements: list[Element]) -> Iterator[list[Element]]:
    """Elements with little between them: a few characters before a named place, or more before a number or contact."""
    run: list[Element] = []
    for element in elements:
        opens = run and run[-1].label not in NOT_PLACES and element.label in (*DIVISION_LABELS, *_NAMED)
        reach = 4 if opens else 16
        if run and element.start - run[-1].end > reach:
            yield run
            run = []
        run.append(element)
    if run:
        yield run


def _without_modifiers(folded: str, run: list[Element]) -> list[Element]:
    """Without the short division names that run into unlabelled words, as in 兰州拉面."""
    stops = [element.start for element in run[1:]] + [len(folded)]
    return [
        element
        for element, stop in zip(run, stops)
        if element.label not in DIVISION_LABELS
        or not _REST_OF_A_WORD.match(folded, element.end, stop)
        or FULL_DIVISION.fullmatch(folded, element.start, element.end)
    ]


def _is_convincing(run: list[Element], sure: float) -> bool:
    if any(element.label in ("phone", "idcard") for element in run):
        return True
    for label, _, _, text, confidence in run:
        if label in NOT_PLACES and confidence >= _SURE_ALONE:
            return True
        if label in DIVISION_LABELS and confidence >= (0.6 if FULL_DIVISION.fullmatch(text) else 0.9):
            return True
        if label in _NAMED and confidence >= sure:
            return True
    is_named = any(element.label in (*DIVISION_LABELS, *_NAMED, "subpoi", "roomno") for element in run)
    return is_named and sum(element.confidence for element in run) >= sure + 0.5
