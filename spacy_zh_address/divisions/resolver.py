"""Resolves an address's elements to today's official divisions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..elements import CONTACT_LABELS, Element
from ..normalize import fold
from .index import INFERRED, NameIndex, lineage
from .lookup import Area, describe_area, find_unit, read
from .mentions import FILLER, LABEL_RANKS, PREFIX, UNLABELLED, Mention
from .names import LEVELS, TOWN
from .paths import NONE, Verdict
from .rewrite import Span, cut, join
from .table import Unit, load_table

Scope = Unit

_NOT_ADDRESS = frozenset([*CONTACT_LABELS, "other"])
_MOST_CLUES = 12
_LONGEST_BARE_TEXT = 24
_CACHE_SIZE = 1 << 14


class Candidate(NamedTuple):
    """One division that the text may mean."""

    province: str | None
    city: str | None
    district: str | None
    town: str | None
    code: str | None


class Evidence(NamedTuple):
    """Why a level is filled: `how` is stated, inferred, renamed or corrected, from `text[start:end]`.

    The offsets are None for a level that only the `within` hint gives.
    """

    level: str
    how: str
    start: int | None
    end: int | None


class Resolution(NamedTuple):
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
    below: tuple[Element, ...]


class _Plan(NamedTuple):
    fields: tuple[Any, ...]
    evidence: tuple[Evidence, ...]
    full_name: str
    not_rest: list[Span]
    not_standard: list[Span]
    not_below: list[Span]


class Resolver:
    def __init__(self, divisions: str | Path | None = None, *, rows: Sequence[dict[str, str]] = ()) -> None:
        self.rows = list(rows)
        self._index = _shipped_index()
        self._plan = lru_cache(_CACHE_SIZE)(self._make_plan)
        self._find = lru_cache(_CACHE_SIZE)(self._find_unit)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.rows,)

    def scope(self, within: str | int | None) -> Scope | None:
        return None if within is None or within == "" else self._find(within)

    def area(self, name_or_code: str | int) -> Area:
        return describe_area(self._find(name_or_code))

    def _find_unit(self, name_or_code: str | int) -> Unit:
        return find_unit(self._index, name_or_code)

    def resolve(self, text: str, elements: Sequence[Element], scope: Scope | None = None) -> Resolution:
        places = [element for element in elements if element.label not in _NOT_ADDRESS]
        others = [element for element in places if element.label not in LABEL_RANKS]
        street = others[0].start if others else len(text)
        clues = [e for e in places if e.label in LABEL_RANKS or e in others[:3]][:_MOST_CLUES]
        if len(text) <= _LONGEST_BARE_TEXT and len(elements) <= 1 and len(others) == len(places):
            whole = Element(UNLABELLED, 0, len(text), text, 1.0)
            if fold(text) in self._index.stems:
                clues, street = [whole], len(text)
        plan = self._plan(
            tuple([element._replace(confidence=1.0) for element in clues]), street, scope if clues else None
        )
        rest = join(text, cut(places, plan.not_rest), elements)
        standard = plan.full_name + join(text, cut(places, plan.not_standard), elements)
        return Resolution._make((*plan.fields, rest, standard, plan.evidence, tuple(cut(places, plan.not_below))))

    def _make_plan(self, clues: tuple[Element, ...], street: int, scope: Scope | None) -> _Plan:
        mentions, verdict = read(self._index, clues, street, scope)
        unit = verdict.unit
        path = unit.path if unit else (None,) * 4
        names = [level and level.name for level in path]
        codes = [level and level.code for level in path]
        fields = (*names, *codes, _code(unit), verdict.status, tuple(map(_candidate, verdict.candidates)))
        fillers = [(m.start, m.end) for m in mentions if m.form == FILLER and verdict.status != NONE]
        settled = [p for p in verdict.picks if p.unit in path and p.how != INFERRED]
        written = [p for p in settled if p.mention.form != PREFIX]
        upper = [
            p.mention for p in verdict.picks if p.unit.level != TOWN and p.how != INFERRED and p.mention.form != PREFIX
        ]
        upper += [p.mention for p in written if p.unit.level == TOWN][:-1]
        return _Plan(
            fields,
            _evidence(verdict),
            unit.full_name if unit else "",
            _spans(upper, fillers),
            _spans([p.mention for p in written], fillers),
            _spans([p.mention for p in settled], fillers),
        )


def _spans(mentions: list[Mention], fillers: list[Span]) -> list[Span]:
    return sorted([(mention.start, mention.end) for mention in mentions] + fillers)


def _evidence(verdict: Verdict) -> tuple[Evidence, ...]:
    evidence = []
    for level, unit in zip(LEVELS, verdict.unit.path if verdict.unit else ()):
        if unit is None:
            continue
        pick = next((pick for pick in verdict.picks if pick.unit is unit), None)
        source = pick or next((pick for pick in verdict.picks if unit in pick.unit.path), None)
        span = source.mention[:2] if source else (None, None)
        evidence.append(Evidence(level, pick.how if pick else INFERRED, *span))
    return tuple(evidence)


def _code(unit: Unit | None) -> str | None:
    return next((above.code for above in lineage(unit) if above.code), None)


def _candidate(unit: Unit) -> Candidate:
    return Candidate._make([*(level and level.name for level in unit.path), _code(unit)])


@cache
def _shipped_index() -> NameIndex:
    return NameIndex(load_table())


def _restore(rows: Sequence[dict[str, str]]) -> Resolver:
    return Resolver(rows=rows)
