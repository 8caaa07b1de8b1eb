"""The table of administrative divisions: today's units, their former names, and the development zones."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..elements import DIVISION_LABELS
from ..normalize import fold
from .names import CITY, DISTRICT, LEVELS, PROVINCE, TOWN, short_names

DATA = Path(__file__).parent / "data"
TABLE_PATH = DATA / "divisions.json.gz"
VILLAGES_PATH = DATA / "villages.txt.gz"
FORMAT = 1

LEVEL_BITS = {level: 1 << rank for rank, level in enumerate(LEVELS)}
ZONE_BIT = 16
SHORT_SHIFT = 5

# Provinces whose districts have no city above them, so that the province is the city too.
MUNICIPALITIES = frozenset(["北京市", "天津市", "上海市", "重庆市", "香港特别行政区", "澳门特别行政区"])


class Unit:
    """One of today's divisions. Units are shared between threads: treat them as read-only.

    `parent` is the legal parent, so 朝阳区's is the province 北京市 and 虎门镇's is the city 东莞市. `path` holds the
    units that fill an address's four fields, in which one unit may stand twice: 湖北省, 仙桃市, 仙桃市, None.
    `former_parents` are the units that it, or a part of it, has left: 余杭区 for 南苑街道, which is now in 临平区.
    """

    __slots__ = ("name", "code", "level", "parent", "children", "former_names", "former_parents", "villages", "path")

    def __init__(self, name: str, code: str | None, level: str, parent: "Unit | None") -> None:
        self.name = name
        self.code = code
        self.level = level
        self.children: Sequence[Unit] = ()
        self.former_names: tuple[str, ...] = ()
        self.former_parents: tuple[Unit, ...] = ()
        self.villages = ""  # of a township with namesakes: the first two characters of each, run together
        self.move_to(parent)

    def move_to(self, parent: "Unit | None") -> None:
        """Only while a table is being put together."""
        self.parent = parent
        self.path: tuple[Unit | None, Unit | None, Unit | None, Unit | None]
        if parent is None:
            self.path = (self, self if self.name in MUNICIPALITIES else None, None, None)
            return
        province, city, district, _ = parent.path
        if self.level == CITY:
            self.path = (province, self, None, None)
        elif self.level == DISTRICT:
            self.path = (province, city or self, self, None)
        else:
            self.path = (province, city, district, self)
        for child in self.children:
            child.move_to(self)

    @property
    def short_names(self) -> tuple[str, ...]:
        return short_names(self.name)

    @property
    def label(self) -> str:
        """The label of an element that names it. A municipality is a `city`."""
        return "city" if self.path[1] is self and self.parent is None else DIVISION_LABELS[LEVELS.index(self.level)]

    @property
    def full_name(self) -> str:
        """The names from the province down, each once: 北京市朝阳区."""
        return self.name if self.parent is None else self.parent.full_name + self.name

    def has_village(self, opening: str) -> bool:
        start = self.villages.find(opening) if len(opening) == 2 else -1
        while start > 0 and start % 2:  # that is the end of one village and the start of the next
            start = self.villages.find(opening, start + 1)
        return start >= 0

    def __repr__(self) -> str:
        return f"Unit({self.full_name}, {self.code})"


@dataclass(slots=True, eq=False)
class Former:
    """A name that is gone, with the units that now cover its area: a township's county, if no more is known."""

    name: str
    level: str
    year: int | None  # of the change; for a township, of the last table that lists it
    successors: tuple[Unit, ...]


class Zone(NamedTuple):
    """A development zone, or another area that has a committee and no legal standing."""

    name: str
    unit: Unit  # the smallest division that holds all of it
    short_names: tuple[str, ...]

    @property
    def city(self) -> Unit:
        return self.unit.path[1] or self.unit


class Table:
    """Every current unit, parents before children, with the history and the zones."""

    def __init__(self, data: dict[str, Any]) -> None:
        if data["format"] != FORMAT:
            raise ValueError(f"The division table has format {data['format']}, and this version reads {FORMAT}.")
        self.date: str = data["date"]
        self.sources: list[str] = data["sources"]
        self._sounds: list[str] = data["sounds"]
        self._shapes: dict[str, str] = data["shapes"]
        self.added_names: dict[str, str] = {}  # the level of each name that only a user's corrections have
        self.units: list[Unit] = []
        units = self.units
        for parent_index, level, codes, names in data["families"]:
            parent = None if parent_index is None else units[parent_index]
            family = [Unit(name, code or None, level, parent) for name, code in zip(names.split(), codes.split(","))]
            units += family
            if parent is not None:
                parent.children = (*parent.children, *family)
        for unit, villages in zip(units, data["villages"].split(" ")):
            unit.villages = villages
        self.formers = [
            Former(name, level, year, tuple([units[index] for index in successors]))
            for name, level, year, successors in data["formers"]
        ]
        self.list_former_names()
        self.old_codes = {code: [units[index] for index in heirs] for code, heirs in data["old_codes"].items()}
        for moved, parent in data["moves"]:
            units[moved].former_parents += (units[parent],)
        self.zones = [Zone(name, units[unit], tuple(shorts)) for name, unit, shorts in data["zones"]]

    def list_former_names(self) -> None:
        for former in self.formers:
            for unit in former.successors:
                if former.name not in (unit.name, *unit.former_names) and (unit.level == TOWN or former.level != TOWN):
                    unit.former_names += (former.name,)

    def are_alike(self, written: str, right: str) -> bool:
        """Whether one character is an easy slip for another, by its sound or its shape."""
        return right in self._shapes.get(written, "") or right in self._homophones.get(written, "")

    @cached_property
    def _homophones(self) -> dict[str, str]:
        found: dict[str, str] = defaultdict(str)
        for same in self._sounds:
            for character in same:
                found[character] += same
        return found

    def gazetteer(self) -> dict[str, int]:
        """Each folded name with a bit mask of what it can be.

        Full and former names set 1 (province), 2 (city), 4 (county), 8 (township) or 16 (development zone). Short
        names set the same bits shifted left by five.
        """
        masks: dict[str, int] = defaultdict(int)

        def add(name: str, shorts: Sequence[str], bits: int) -> None:
            masks[fold(name)] |= bits
            for short in shorts:
                masks[fold(short)] |= bits << SHORT_SHIFT

        for unit in self.units:
            is_municipality = unit.level == PROVINCE and unit.path[1] is unit
            add(unit.name, unit.short_names, LEVEL_BITS[unit.level] | LEVEL_BITS[CITY] * is_municipality)
        for former in self.formers:
            add(former.name, short_names(former.name), LEVEL_BITS[former.level])
        for zone in self.zones:
            add(zone.name, zone.short_names, ZONE_BIT)
        return dict(masks)


def read_table_data() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(gzip.decompress(TABLE_PATH.read_bytes()))
    return data


@cache
def load_table() -> Table:
    """The shipped table, read on first use."""
    return Table(read_table_data())


def load_villages() -> list[str]:
    """A sample of real village and community names, such as 多福巷社区, for generating training addresses."""
    return gzip.decompress(VILLAGES_PATH.read_bytes()).decode("utf-8").split()
