"""What the first elements of an address decide. Many addresses start alike, so a plan is made once and kept."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from .index import INFERRED, STATED, NameIndex
from .lookup import read
from .mentions import FILLER, LABEL_RANKS, PREFIX, MentionFinder
from .names import LEVELS, RANKS, TOWN, can_stand_bare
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
    unit: Unit | None  # the lowest that is certain
    is_plain: bool  # the clues are just names of that unit and of those above it


def make_plan(finder: MentionFinder, clues: Sequence[Clue], scope: Unit | None) -> Plan:
    mentions, verdict = read(finder, clues, scope)
    index, unit = finder.index, verdict.unit
    filler_name = "九龙" if unit and unit.full_name.startswith("香港") else None  # elsewhere it is a real name
    fillers = [m[:2] for m in mentions if (unit or verdict.candidates) and (m.form == FILLER or m.name == filler_name)]
    named = [pick for pick in verdict.picks if pick.how != INFERRED]
    written = [pick for pick in named if pick.mention.form != PREFIX]  # 萧山国际机场 keeps its whole name
    certain = unit.path if unit else ()

    def spans(picks: list[Pick]) -> list[Span]:
        return sorted([pick.mention[:2] for pick in picks] + fillers)

    towns = [pick for pick in written if pick.unit.level == TOWN]
    above_town = [pick for pick in (*written, *verdict.dissent) if pick.unit.level != TOWN]
    accounted = spans([pick for pick in named if pick.unit in certain])
    rest = cut(clues, spans(above_town + towns[1:]))
    outvoted = [pick for pick in verdict.dissent if certain and certain[RANKS[pick.unit.level]]]
    standard = cut(clues, spans([pick for pick in written if pick.unit in certain] + outvoted))
    is_plain = not (standard or verdict.candidates or fillers) and all(pick.mention.rank >= 0 for pick in named)
    return Plan(
        _fields(unit, verdict.status, tuple(map(_candidate, verdict.candidates))),
        unit.full_name if unit else "",
        _evidence(verdict),
        rest,
        standard,
        accounted if (standard or outvoted) and cut(clues, accounted) else None,
        index.openings_within(None if verdict.candidates else unit),
        unit,
        is_plain,
    )


def extend_plan(index: NameIndex, plan: Plan, clue: Clue) -> Plan | None:
    """A short cut to what `make_plan` gives, for a clue that plainly repeats a level or names a lower one."""
    label, start, end, name = clue
    above, rank = plan.unit, LABEL_RANKS.get(label, -1)
    if not plan.is_plain or rank < 0:
        return None
    for level, how, _, _ in plan.evidence:
        if how == STATED and above and (unit := above.path[RANKS[level]]) and unit.name == name:
            return plan
    unit = index.by_unique_name.get(name)
    if above and not (unit and above in unit.path and unit not in above.path):
        unit = _child_called(above, name, rank)
    if unit is None:
        return None
    evidence = plan.evidence
    if plan.unit and evidence[-1].start is None:  # only the hint gave these so far
        return None
    for level, member in zip(LEVELS, unit.path):
        if member and not (above and member in above.path):
            evidence += (_new(Evidence, (level, STATED if member is unit else INFERRED, start, end)),)
    fields = _fields(unit, OK if is_settled(unit) else PARTIAL, ())
    rest = [clue] if unit.level == TOWN else []
    return _new(Plan, (fields, unit.full_name, evidence, rest, [], None, index.openings_within(unit), unit, True))


def _child_called(parent: Unit, name: str, rank: int) -> Unit | None:
    for child in parent.children:
        if child.name == name:
            return child
    if not (0 < rank < 3 and can_stand_bare(name)) or name in parent.full_name:
        return None
    namesakes = [child for child in parent.children if child.name.startswith(name)]
    is_sure = len(namesakes) == 1 and namesakes[0].name[:-1] == name and namesakes[0].level == LEVELS[rank]
    return namesakes[0] if is_sure else None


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
