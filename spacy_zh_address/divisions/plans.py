"""What the first elements of an address decide. Many addresses start alike, so a plan is made once and kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from ..elements import Element
from ..normalize import fold
from .index import INFERRED
from .lookup import home_of_village, read
from .mentions import COUNTY_LIKE, FILLER, LONGEST_ELEMENT, PREFIX, MentionFinder, continues
from .names import LEVELS, RANKS, TOWN
from .paths import AMBIGUOUS, CONFLICT, NONE, OK, Verdict
from .rewrite import Clue, Span, cut
from .table import Unit

_ENDS_A_NAME = re.compile("[市县縣镇鎮乡鄉旗]|[^小社][区區]|街道|办事处|苏木|[业技]园|城$")
_NOWHERE = (None, None, None, None)
_CANDIDATE_FIELDS = itemgetter(0, 1, 2, 3, 8)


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


@dataclass(slots=True)  # quicker to read than a named tuple. Threads share plans, so none is ever changed.
class Plan:
    fields: tuple[Any, ...]  # those of a `Resolution`, from `province` to `candidates`
    status: str
    full_name: str
    evidence: tuple[Evidence, ...]
    rest: list[Clue]  # what the clues leave for each of three outputs
    standard: list[Clue]
    accounted: Sequence[Span] | None  # what to cut from the clues for `below`, or None for all
    unit: Unit | None  # the lowest that is certain
    candidates: Sequence[Unit]
    is_plain: bool  # the clues are just names of that unit and of those above it
    lone: Span | None  # where the name stands, if one name decides everything


def make_plan(finder: MentionFinder, clues: Sequence[Clue], scope: Unit | None) -> Plan:
    mentions, verdict = read(finder, clues, scope)
    unit = verdict.unit
    filler_name = "九龙" if unit and unit.full_name.startswith("香港") else None  # elsewhere it is a real name
    fillers = [m[:2] for m in mentions if (unit or verdict.candidates) and (m.form == FILLER or m.name == filler_name)]
    certain = unit.path if unit else _NOWHERE
    accounted, not_rest, not_standard = fillers, [*fillers], [*fillers]  # what to cut for each output
    has_town, is_labelled, is_outvoted = False, True, False
    for mention, picked, how in verdict.picks:
        if how == INFERRED:
            continue
        span, is_labelled = mention[:2], is_labelled and mention.rank >= 0
        if picked in certain:
            accounted.append(span)
        if mention.form != PREFIX:  # 萧山国际机场 keeps its whole name
            if picked in certain:
                not_standard.append(span)
            if picked.level != TOWN or has_town:
                not_rest.append(span)
            has_town = has_town or picked.level == TOWN
    for mention, picked, _ in verdict.dissent:
        if picked.level != TOWN:
            not_rest.append(mention[:2])
        if certain[RANKS[picked.level]]:
            not_standard.append(mention[:2])
            is_outvoted = True
    accounted.sort()
    rest, standard = cut(clues, sorted(not_rest)), cut(clues, sorted(not_standard))
    is_plain = is_labelled and not (standard or verdict.candidates)
    return Plan(
        list_fields(unit, verdict.status, tuple(map(_candidate, verdict.candidates))),
        verdict.status,
        unit.full_name if unit else "",
        _evidence(verdict),
        rest,
        standard,
        accounted if (standard or is_outvoted) and cut(clues, accounted) else None,
        unit,
        verdict.candidates,
        is_plain,
        verdict.picks[0].mention[:2] if len(verdict.picks) == 1 and verdict.status != CONFLICT else None,
    )


def count_clues(finder: MentionFinder, plan: Plan, last: str, street: Sequence[Element]) -> int:
    """How many of the elements after the divisions are clues too: for most addresses, none.

    The first may finish the `last` name, be a mistyped county or a telling village, or open with a name.
    """
    label, _, end, lead, _ = street[0]
    if len(lead) > LONGEST_ELEMENT:
        return 0
    if last and (continues(last, lead) or (plan.status != OK and COUNTY_LIKE.fullmatch(lead))):
        return 1
    if plan.status == AMBIGUOUS and home_of_village(plan.candidates, label, lead):
        return 1
    if label == "road" and len(lead) < 5 and not (lead[-1:] == "街" and len(street) > 1 and street[1].label == "road"):
        return 0
    is_repeat = lead[2:3] in "省市" and lead[:3] in plan.full_name
    if not is_repeat and plan.unit and plan.unit.level == TOWN:
        return 0
    opening = fold(lead[:2])
    if not (is_repeat or opening in finder.index.openings_within(plan.unit)):
        return 0
    is_continued = len(street) > 1 and street[1].start == end and continues(lead, street[1].text)
    if not (last or is_continued or plan.unit or opening in finder.index.major_openings or _ENDS_A_NAME.search(lead)):
        return 0
    mentions = finder.scan(label, lead, street[1].text if is_continued else "", True)
    if plan.unit:
        below = (unit for mention in mentions for unit in mention.readings if unit is not plan.unit)
        is_telling = is_repeat or any(plan.unit in unit.path for unit in below)
    else:
        is_telling = len(mentions) > 1 or any(m.readings and (last or m.form != PREFIX) for m in mentions)
    return 1 + is_continued if is_telling else 0


def list_fields(unit: Unit | None, status: str, candidates: tuple[Candidate, ...]) -> tuple[Any, ...]:
    province, city, district, town = unit.path if unit else _NOWHERE
    names = (province and province.name, city and city.name, district and district.name, town and town.name)
    codes = (province and province.code, city and city.code, district and district.code, town and town.code)
    return names + codes + (codes[3] or codes[2] or codes[1] or codes[0], status, candidates)


def _candidate(unit: Unit) -> Candidate:
    return tuple.__new__(Candidate, _CANDIDATE_FIELDS(list_fields(unit, NONE, ())))


def _evidence(verdict: Verdict) -> tuple[Evidence, ...]:
    evidence = []
    for level, unit in zip(LEVELS, verdict.unit.path if verdict.unit else ()):
        if unit is None:
            continue
        found: tuple[str, str, int | None, int | None] = (level, INFERRED, None, None)
        for mention, picked, how in verdict.picks:
            if picked is unit:
                found = (level, how, mention.start, mention.end)
                break
            if found[2] is None and unit in picked.path:
                found = (level, INFERRED, mention.start, mention.end)
        evidence.append(tuple.__new__(Evidence, found))
    return tuple(evidence)
