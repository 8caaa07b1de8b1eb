"""Makes the plan of a usual address from the plan of its start, many times faster than scoring every path.

It answers only where the last name has one reading that fits what came before, so that scoring would say the same.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..normalize import fold
from .index import ALONE, CITY_LEVEL, INFERRED, MARGIN, STATED, NameIndex
from .mentions import LABEL_RANKS, continues
from .names import LEVELS, TOWN, is_generic, split_name
from .paths import OK, PARTIAL, is_settled
from .plans import Evidence, Plan, list_fields
from .rewrite import Clue
from .table import Unit


def extend_plan(index: NameIndex, before: Plan, clues: Sequence[Clue]) -> Plan | None:
    """The plan of `clues`, given that of all but the last. None if that takes scoring."""
    label, _, _, name = clue = clues[-1]
    above, rank = before.unit, LABEL_RANKS[label]
    if not before.is_plain or rank < 0 or not name.isprintable():
        return None
    for child in above.children if above else ():
        if child.name == name:
            return _descend(before, clue, child, STATED)
    name = fold(name)
    if is_generic(name) or (len(clues) > 1 and continues(clues[-2][3], name) and name[-1] not in "镇乡县旗道处"):
        return None

    stem, suffix = split_name(name)
    if not above and rank == 3 and len(index.by_stem.get(stem, ())) > 2:  # a township with namesakes
        return None
    readings = index.bare(name, rank, above) if name in index.stems else {}
    if suffix:
        readings |= index.suffixed(name, stem, suffix, above)
    if not readings:
        is_informal = above and rank == 3 and not suffix and _names_nothing(index, name, above)
        return _with_unknown(before, clues) if is_informal else None
    unit = max(readings, key=readings.__getitem__) if len(readings) > 1 else next(iter(readings))
    weight, how, needs = readings.pop(unit)
    if how == INFERRED or (readings and max(readings.values()).weight > weight - MARGIN):
        return None
    if above and unit in above.path:
        is_stated = before.evidence[above.path.index(unit)].how != INFERRED if unit.level != TOWN else True
        return replace(before, lone=None) if is_stated and (suffix or not readings) else None
    is_supported = needs == ALONE or (above and (needs < CITY_LEVEL or above.path[1]))
    return _descend(before, clue, unit, how) if is_supported and (not above or above in unit.path) else None


def chosen_parent(before: Plan, clue: Clue) -> Unit | None:
    """The one candidate that has a child of this name, as only one 鼓楼区 has a 琵琶街道."""
    parents = [unit for unit in before.candidates for child in unit.children if child.name == clue[3]]
    return parents[0] if len(parents) == 1 else None


def _descend(before: Plan, clue: Clue, unit: Unit, how: str) -> Plan:
    _, start, end, _ = clue
    evidence = before.evidence
    if evidence and evidence[-1].start is None:  # only the hint gave these so far
        evidence = ()
    lone = None if evidence else (start, end)
    for rank in range(len(evidence), 4):
        if member := unit.path[rank]:
            evidence += (tuple.__new__(Evidence, (LEVELS[rank], how if member is unit else INFERRED, start, end)),)
    status, rest = OK if is_settled(unit) else PARTIAL, [clue] if unit.level == TOWN else []
    fields = list_fields(unit, status, ())
    return Plan(fields, status, unit.full_name, evidence, rest, [], None, unit, (), True, lone)


def _names_nothing(index: NameIndex, name: str, above: Unit) -> bool:
    """Whether no division on the path opens a name, and none that has left the path has it."""
    if name[:2] in index.openings_within(above) or name[:2] in above.full_name:
        return False
    return not any(isinstance(entry, Unit) and above in entry.former_parents for entry in index.by_stem.get(name, ()))


def _with_unknown(before: Plan, clues: Sequence[Clue]) -> Plan:
    """An informal place name adds nothing, and stays in the address."""
    last, accounted = clues[-1], [clue[1:3] for clue in clues[:-1]]
    return replace(before, rest=[*before.rest, last], standard=[last], accounted=accounted, is_plain=False)
