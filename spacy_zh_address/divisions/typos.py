"""Reads a name that is one character off, where the other levels confirm the correction."""

from collections.abc import Iterator, Sequence

from .index import ANY_LEVEL, CORRECTED, STATED, NameIndex, Reading, lineage
from .mentions import SUFFIXED, Mention
from .names import RANKS, TOWN, is_generic
from .paths import Path, unexplained
from .table import Unit

_WEIGHTS = (60, 60, 55, 25)  # by level
_ALIKE_BONUS = 10
_MOST_PATHS = 40
# Too many names hold these for a match on them to confirm anything.
_COMMON = frozenset("东南西北中山城江河湖海州阳安新平宁县市区镇乡")


def with_typos(index: NameIndex, mentions: Sequence[Mention], paths: Sequence[Path]) -> list[Mention] | None:
    """The mentions with their corrections added as readings, or None if there is nothing to correct."""
    corrections: dict[int, dict[Unit, Reading]] = {}
    for path in paths[:_MOST_PATHS]:
        for mention in unexplained(path, mentions):
            name = mention.name
            is_sought = mention.form == SUFFIXED and len(name) > 2 and not (mention.is_aside and mention.readings)
            if is_sought and not index.is_zone(name):
                for unit, is_alike in _corrections(index, mention, path):
                    weight = _WEIGHTS[RANKS[unit.level]] + _ALIKE_BONUS * is_alike
                    corrections.setdefault(id(mention), {})[unit] = Reading(weight, CORRECTED, ANY_LEVEL)
    if not corrections:
        return None
    return [mention._replace(readings=corrections.get(id(mention), {}) | mention.readings) for mention in mentions]


def _corrections(index: NameIndex, mention: Mention, path: Path) -> Iterator[tuple[Unit, bool]]:
    name = mention.name
    is_in_use = any(reading.how == STATED and unit.level != TOWN for unit, reading in mention.readings.items())
    named = {pick.unit for pick in path.picks}
    for unit in lineage(path.unit.parent):  # a level below confirms these
        if unit not in named and (slip := _slip(name, unit.name)):
            is_alike = index.table.are_alike(*slip)
            if is_alike or not is_in_use:
                yield unit, is_alike
    if is_in_use or is_generic(name):
        return
    below = path.unit.children  # only a level above confirms these, so the name itself has to be telling
    if path.unit.parent is None:
        below = [unit for child in below for unit in (child, *child.children)]
    first, second = name[0], name[1]
    for unit in below:
        if (first in unit.name or second in unit.name) and (slip := _slip(name, unit.name)):
            is_alike, is_child = index.table.are_alike(*slip), unit.parent is path.unit
            if is_alike or (unit.level != TOWN and is_child and not _COMMON.issuperset(set(name) - {slip[0]})):
                yield unit, is_alike


def _slip(written: str, name: str) -> tuple[str, str] | None:
    """The written and the right character, if the two names differ in just one."""
    if len(written) != len(name) or (written[0] != name[0] and written[1] != name[1]):
        return None
    differences = [pair for pair in zip(written, name) if pair[0] != pair[1]]
    return differences[0] if len(differences) == 1 else None
