"""What the first elements of an address decide. Many addresses start alike, so a plan is made once and kept."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from ..elements import Element
from .index import INFERRED, STATED, NameIndex
from .lookup import read
from .mentions import FILLER, LABEL_RANKS, PREFIX
from .names import LEVELS, TOWN
from .paths import NONE, OK, PARTIAL, Pick, Verdict, is_settled
from .rewrite import Clue, Span, cut
from .table import Unit

_NOWHERE = (None, None, None, None)
_new = tuple.__new__  # three times as fast as a NamedTuple's own constructor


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


class Plan(NamedTuple):
    fields: tuple[Any, ...]  # those of a `Resolution`, from `province` to `candidates`
    full_name: str
    evidence: tuple[Evidence, ...]
    rest: list[Clue]  # what the clues leave for each of three outputs
    standard: list[Clue]
    accounted: Sequence[Span] | None  # what to cut from the clues for `below`, or None for all
    openings: Container[str]  # the first two characters of each name that could still add something
    plain_unit: Unit | None  # set if the clues are just the names of this unit and of those above it


def make_plan(index: NameIndex, clues: Sequence[Clue], scope: Unit | None) -> Plan:
    mentions, verdict = read(index, [Element(*clue, 1.0) for clue in clues], scope)
    unit = verdict.unit
    if not mentions and not unit:
        return Plan(_fields(None, NONE, ()), "", (), list(clues), list(clues), (), index.openings, None)
    fillers = [mention[:2] for mention in mentions if mention.form == FILLER and verdict.status != NONE]
    named = [pick for pick in verdict.picks if pick.how != INFERRED]
    written = [pick for pick in named if pick.mention.form != PREFIX]  # 萧山国际机场 keeps its whole name
    certain = unit.path if unit else ()

    def spans(picks: list[Pick]) -> list[Span]:
        return sorted([pick.mention[:2] for pick in picks] + fillers)

    towns = [pick for pick in written if pick.unit.level == TOWN]
    above_town = [pick for pick in (*written, *verdict.dissent) if pick.unit.level != TOWN]
    accounted = spans([pick for pick in named if pick.unit in certain])
    rest = cut(clues, spans(above_town + towns[1:]))
    standard = cut(clues, spans([pick for pick in written if pick.unit in certain]))
    is_plain = not (rest or standard or verdict.candidates) and all(pick.how == STATED for pick in verdict.picks)
    return Plan(
        _fields(unit, verdict.status, tuple(map(_candidate, verdict.candidates))),
        unit.full_name if unit else "",
        _evidence(verdict),
        rest,
        standard,
        accounted if cut(clues, accounted) else None,
        index.openings_within(None if verdict.candidates else unit),
        unit if is_plain else None,
    )


def extend_plan(index: NameIndex, plan: Plan, clue: Clue) -> Plan | None:
    """A short cut for the usual address, in which each name is the full name of a child of the last."""
    label, start, end, name = clue
    if plan.plain_unit is None or label not in LABEL_RANKS:
        return None
    for unit in plan.plain_unit.children:
        if unit.name == name:
            break
    else:
        return None
    levels = LEVELS[1:3] if unit.path[1] is unit.path[2] else (unit.level,)
    evidence = plan.evidence + tuple([_new(Evidence, (level, STATED, start, end)) for level in levels])
    fields = _fields(unit, OK if is_settled(unit) else PARTIAL, ())
    rest = [clue] if unit.level == TOWN else []
    return _new(Plan, (fields, plan.full_name + name, evidence, rest, [], None, index.openings_within(unit), unit))


def _fields(unit: Unit | None, status: str, candidates: tuple[Candidate, ...]) -> tuple[Any, ...]:
    province, city, district, town = unit.path if unit else _NOWHERE
    names = (province and province.name, city and city.name, district and district.name, town and town.name)
    codes = (province and province.code, city and city.code, district and district.code, town and town.code)
    return (*names, *codes, codes[3] or codes[2] or codes[1] or codes[0], status, candidates)


def _candidate(unit: Unit) -> Candidate:
    fields = _fields(unit, NONE, ())
    return _new(Candidate, (*fields[:4], fields[8]))


def _evidence(verdict: Verdict) -> tuple[Evidence, ...]:
    evidence = []
    for level, unit in zip(LEVELS, verdict.unit.path if verdict.unit else ()):
        if unit is not None:
            picks = [pick for pick in verdict.picks if pick.unit is unit]
            how = picks[0].how if picks else INFERRED
            picks = picks or [pick for pick in verdict.picks if unit in pick.unit.path]
            evidence.append(_new(Evidence, (level, how, *(picks[0].mention[:2] if picks else (None, None)))))
    return tuple(evidence)
