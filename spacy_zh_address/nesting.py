"""Whether two division names can be parts of one address, which grouping must know before anything is resolved."""

from collections import defaultdict
from functools import cache

from .divisions.names import CITY, PROVINCE, TOWN
from .divisions.table import Unit, load_table
from .normalize import fold


def are_apart(name: str, other: str) -> bool:
    """Whether both are names of today's divisions, and neither can lie in the other."""
    pairs = _pairs(name, other)
    return bool(pairs) and not any(one in two.path or two in one.path for one, two in pairs)


def are_peers(name: str, other: str) -> bool:
    """Whether they are two provinces or two cities. A municipality is both."""
    return are_apart(name, other) and any(
        one.path[rank] is one and two.path[rank] is two and {one.level, two.level} <= {PROVINCE, CITY}
        for one, two in _pairs(name, other)
        for rank in (0, 1)
    )


def _pairs(name: str, other: str) -> list[tuple[Unit, Unit]]:
    units = _units_by_name()
    return [(one, two) for one in units.get(fold(name), ()) for two in units.get(fold(other), ())]


@cache
def _units_by_name() -> dict[str, list[Unit]]:
    units = defaultdict(list)
    for unit in load_table().units:
        if unit.level != TOWN:
            for name in (unit.name, *unit.short_names):
                units[name].append(unit)
    return dict(units)
