"""Resolves the elements of an address to today's official divisions."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from numbers import Number
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..collector import collector_paused
from ..elements import NOT_PLACES, Element
from .corrections import Row, corrected_table, read_rows
from .elsewhere import is_elsewhere
from .index import NameIndex
from .lookup import Area, describe_area, find_unit, is_name
from .mentions import LABEL_RANKS, UNLABELLED, MentionFinder
from .paths import AMBIGUOUS
from .plans import Candidate, Evidence, Plan, count_clues, make_plan
from .recut import LONGEST_REACH, SEAM, Recutter
from .rewrite import Clue, cut, join
from .shortcut import chosen_parent, extend_plan
from .table import Unit, load_table

__all__ = ["Area", "Candidate", "Evidence", "Resolution", "Resolver", "Scope"]

Scope = Unit

_DIVISION_LABELS = frozenset(LABEL_RANKS)
_LABEL, _TEXT, _CLUE = itemgetter(0), itemgetter(3), itemgetter(0, 1, 2, 3)
_MOST_CLUES = 16
_LONGEST_BARE_TEXT = 24
_LONGEST_USUAL_NAME = 6
_CACHE_SIZE = 1 << 15
_MISSING = ("nan", "NaN", "<NA>", "NaT")  # how NumPy and pandas print a value that is not there


class Resolution(NamedTuple):
    """The divisions of one address. docs/divisions.md describes each field."""

    province: str | None
    city: str | None
    district: str | None
    town: str | None
    province_code: str | None
    city_code: str | None
    district_code: str | None
    town_code: str | None
    code: str | None
    status: str
    candidates: tuple[Candidate, ...]
    rest: str
    standard: str
    evidence: tuple[Evidence, ...]
    below: tuple[Element, ...]  # the elements, or their ends, that the filled levels do not account for


class Resolver:
    """One resolver may serve many threads, and can be pickled.

    `divisions` is a file of additions and corrections to the table. `rows` is the same as plain data: what the
    attribute `rows` of another resolver holds.
    """

    def __init__(self, divisions: str | Path | None = None, *, rows: Sequence[Row] = ()) -> None:
        self.rows = [*rows, *(read_rows(divisions) if divisions is not None else ())]
        self._index = NameIndex(corrected_table(self.rows)) if self.rows else _shipped_index()
        self._finder = MentionFinder(self._index)
        self._recutter = Recutter(self._index)
        self._plan = lru_cache(_CACHE_SIZE)(self._make_plan)
        self._find = lru_cache(_CACHE_SIZE)(partial(find_unit, self._index))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Resolver, rows=self.rows), ()

    def scope(self, within: str | float | None) -> Scope | None:
        """The division that a hint names, by its name or its code. A blank or missing hint names none."""
        if within is None or (not within.strip() if isinstance(within, str) else str(within) in _MISSING):
            return None
        return self._find(_as_text(within))

    def area(self, name_or_code: str | int) -> Area:
        """A division with its parents, children and former names. An old name or code gives today's unit."""
        return describe_area(self._find(_as_text(name_or_code)))

    def resolve(self, text: str, elements: Sequence[Element], scope: Scope | None = None) -> Resolution:
        """`elements` are those of one address, in order, with offsets into `text`. It is looked for in `scope`."""
        start = elements[0][1] if elements else 0
        limit = start + LONGEST_REACH
        if self.rows or text.find(SEAM, start, limit) >= 0:
            elements = self._recutter.recut(text, elements)
        places: list[Element] = []
        count = 0  # of the places up to the last division
        for element in elements:
            if element[0] not in NOT_PLACES:
                places.append(element)
                if element[0] in LABEL_RANKS and len(places) <= _MOST_CLUES and element[2] <= limit:
                    count = len(places)
        is_long = count and len(places[count - 1][3]) > _LONGEST_USUAL_NAME and places[count - 1][0] == "town"
        # A tagger may leave out a character that it has never seen, such as the first of 瀑河乡.
        follows_word = 0 < count < len(places) and text[places[count - 1][2] : places[count][1]].isalpha()
        end = count + (follows_word and not is_long)
        if (is_long or follows_word) and (widened := self._recutter.widen(text, places[:end])):
            places, count = widened + places[end:], len(widened)
        clues = tuple(map(_CLUE, places[:count]))
        if not count and len(elements) < 2 and len(text) <= _LONGEST_BARE_TEXT and is_name(self._index, text):
            places, clues = [Element("district", 0, len(text), text, 1.0)], ((UNLABELLED, 0, len(text), text),)
        plan, street = self._choose_plan(text, places, clues, scope if places else None)
        rest = join(text, plan.rest + street, elements)
        below_town = rest if plan.rest == plan.standard else join(text, plan.standard + street, elements)
        return tuple.__new__(Resolution, _fields(plan, rest, below_town, places, street))

    def resolve_usual(
        self, text: str, elements: list[Element], clues: tuple[Clue, ...], scope: Scope | None
    ) -> tuple[Any, ...]:
        """The same, sooner, for places that cover the text. `clues` are the divisions among them, which come first."""
        is_odd = len(clues[-1][3]) > _LONGEST_USUAL_NAME or clues[-1][2] > LONGEST_REACH if clues else len(elements) < 2
        if is_odd or ((self.rows or SEAM in text) and self._recutter.recut(text, elements) is not elements):
            return self.resolve(text, elements, scope)
        plan, street = self._choose_plan(text, elements, clues, scope)
        rest = below_town = text[street[0][1] :] if street else ""
        if plan.rest:
            rest = "".join(map(_TEXT, plan.rest)) + rest
        if plan.standard:
            below_town = "".join(map(_TEXT, plan.standard)) + below_town
        return _fields(plan, rest, below_town, elements, street)

    def _choose_plan(
        self, text: str, places: list[Element], clues: tuple[Clue, ...], scope: Scope | None
    ) -> tuple[Plan, list[Element]]:
        """The plan, and the places that it leaves unread. `clues` are the places up to the last division."""
        plan, street = self._plan(clues, scope), places[len(clues) :]
        if street and (count := count_clues(self._finder, plan, clues[-1][3] if clues else "", street)):
            plan, street = self._plan(clues + tuple(map(_CLUE, street[:count])), scope), street[count:]
        if plan.lone and not scope and is_elsewhere(self._index, text, *plan.lone):
            return self._plan((), None), places
        return plan, street

    def _make_plan(self, clues: tuple[Clue, ...], scope: Scope | None) -> Plan:
        if not clues or not _DIVISION_LABELS.issuperset(map(_LABEL, clues)):
            return make_plan(self._finder, clues, scope)
        before = self._plan(clues[:-1], scope)
        if before.status == AMBIGUOUS and (parent := chosen_parent(before, clues[-1])):
            before = self._plan(clues[:-1], parent)
        return extend_plan(self._index, before, clues) or make_plan(self._finder, clues, scope)


def _fields(plan: Plan, rest: str, below_town: str, places: list[Element], street: list[Element]) -> tuple[Any, ...]:
    if plan.accounted is not None:
        street = [*map(Element._make, cut(places[: len(places) - len(street)], plan.accounted)), *street]
    return plan.fields + (rest, plan.full_name + below_town, plan.evidence, tuple(street))


def _as_text(name_or_code: object) -> str:
    if isinstance(name_or_code, bool) or not isinstance(name_or_code, str | Number):
        shown = f"{type(name_or_code).__name__} {repr(name_or_code)[:40]}"
        raise TypeError(f"Expected one division's name or code, such as '杭州市' or 330100, but got the {shown}.")
    return str(name_or_code)


@cache
@collector_paused()
def _shipped_index() -> NameIndex:
    return NameIndex(load_table())
