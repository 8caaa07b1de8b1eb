"""Finds units by name or code, and weighs each way to read a written name."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..normalize import fold
from .names import CITY, DISTRICT, RANKS, TOWN, ZONE_ENDING, can_stand_bare, is_generic, nicknames, split_name
from .table import Former, Table, Unit

STATED, INFERRED, RENAMED, CORRECTED = "stated", "inferred", "renamed", "corrected"

# What else must be on a path before a reading counts: nothing, any division, a city or something below one, or
# the very parent of the unit.
ALONE, ANY_LEVEL, CITY_LEVEL, PARENT = range(4)

# A path's score is the sum of its readings' weights, and paths less than MARGIN apart are equally good.
MARGIN = 10
_FULL_WEIGHTS = (100, 100, 90, 50)  # by level
_BARE_WEIGHTS = (90, 76, 60, 36)
_OLD_NAME_COSTS = (20, 20, 20, 4)  # 王曲镇 for today's 王曲街道 is as likely as a real 王曲镇 elsewhere
_RECENT_YEARS = 5  # for so long, a county's old name is as likely as a namesake that still has it
_WRONG_SUFFIX_COSTS = (25, 35, 35, 20)
_GENERIC_WEIGHT = 40
_ZONE_WEIGHTS = (40, 40, 28, MARGIN)

_SUFFIX_RANKS = {
    "省": (0,), "特别行政区": (0,), "特区": (0, 1, 2), "市": (0, 1, 2), "州": (1,), "盟": (1,), "地区": (0, 1, 2, 3),
    "区": (0, 2, 3), "县": (2,), "旗": (2,), "林区": (2,), "矿区": (2,), "新区": (),
}  # fmt: skip
_TOWN_SUFFIXES = {"街道办事处": "街道", "街道办": "街道", "办事处": "街道"}
_UPGRADES = {("乡", "镇"), ("乡", "街道"), ("镇", "街道"), ("苏木", "镇"), ("地区", "镇"), ("地区", "乡")}
_OFFICIAL_ENDINGS = ("开发区", "高新区", "经开区", "新区", "保税区", "试验区", "实验区", "站", "机场")
_OVERSHADOWED = frozenset(["朝阳"])  # a city that is less known than a district of the same name
_MOST_NAMESAKES = 4  # a stem that is found in more cities than this, such as 和平, is an ordinary word


class Reading(NamedTuple):
    weight: int
    how: str
    needs: int


Readings = dict[Unit, Reading]
_reading = cache(Reading)  # there are only a few dozen


class NameIndex:
    """Every name that it takes is folded."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.by_code = {unit.code: unit for unit in table.units}
        self.by_stem: dict[str, list[Unit | Former]] = {}
        self._aliases: dict[str, list[Unit]] = defaultdict(list)
        self._zones: dict[str, list[Unit]] = defaultdict(list)
        entries: list[Unit | Former] = [*table.units, *table.formers]
        names = fold(" ".join([entry.name for entry in entries])).split(" ")
        for entry, (stem, _) in zip(entries, map(split_name, names)):
            self.by_stem.setdefault(stem, []).append(entry)
        upper = [unit for unit in table.units if unit.level != TOWN]
        for unit in upper:
            for nickname in nicknames(unit.name):
                self._aliases[nickname].append(unit)
        for zone in table.zones:
            for name in (zone.name, *zone.short_names):
                self._zones[fold(name)].append(zone.unit)
        self.stems = {*self.by_stem, *self._zones, *self._aliases, *(split_name(name)[0] for name in self._aliases)}
        # The first two characters of each name, with the length of the longest stem that they open.
        self.openings = {name: 1 for name in names if len(name) == 2}
        self.openings |= {stem[:2]: len(stem) for stem in sorted(self.stems, key=len)}
        self.major_openings = {name[:2] for name in (*names[: len(upper)], *self._aliases)}  # townships come last
        self._openings_within: dict[Unit, str] = {}

    def add(self, unit: Unit) -> None:
        stem = split_name(fold(unit.name))[0]
        self.by_stem.setdefault(stem, []).append(unit)
        self.stems.add(stem)
        self.openings[stem[:2]] = max(len(stem), self.openings.get(stem[:2], 1))

    def openings_within(self, unit: Unit | None) -> Container[str]:
        """The first two characters of each name below a unit, and perhaps more."""
        if unit is None or unit.path[1] is None:
            return self.openings
        if unit not in self._openings_within:  # at most one entry for each city and county
            self._openings_within[unit] = _openings_below(unit)
        return self._openings_within[unit]

    def suffixed(self, name: str, stem: str, suffix: str, near: Unit | None = None) -> Readings:
        """The readings of a name with a suffix, right or wrong: all, or only those above and below `near`."""
        suffix = _TOWN_SUFFIXES.get(suffix, suffix)
        found: Readings = {}
        if name in ("南区", "北区", "中区"):  # one 市 serves twice in 青岛市南区
            units = self.suffixed("市" + name, "市" + stem, suffix)
            found = dict.fromkeys(units, Reading(_GENERIC_WEIGHT, STATED, CITY_LEVEL))
        for unit in _related(self._aliases[name], near) if name in self._aliases else ():
            _offer(found, unit, _reading(_FULL_WEIGHTS[_rank(unit)], STATED, ALONE))
        is_vague, can_be_wrong = is_generic(name), can_stand_bare(stem)
        for entry in _related(self.by_stem.get(stem, ()), near):
            rank = _rank(entry)
            weight, how, needs = _FULL_WEIGHTS[rank], STATED, ALONE
            if isinstance(entry, Former):
                weight, how = weight - self._old_name_cost(entry, rank), RENAMED
                if rank == 3 and split_name(entry.successors[0].name)[0] != stem:
                    weight -= MARGIN
            if entry.name == name:
                weight += 1  # 龙潭乡 is itself before it is short for 龙潭彝族乡
            elif not entry.name.endswith(suffix):
                if (suffix, split_name(entry.name)[1]) in _UPGRADES:
                    weight, how = weight - _OLD_NAME_COSTS[rank] - 2, RENAMED
                elif not can_be_wrong:
                    continue
                elif rank in _SUFFIX_RANKS.get(suffix, (3,)):
                    weight, how = weight - _WRONG_SUFFIX_COSTS[rank], CORRECTED if how == STATED else how
                    needs = CITY_LEVEL if rank == 3 else ANY_LEVEL if how == RENAMED else ALONE
                elif rank == 2 and suffix not in _SUFFIX_RANKS:  # 龙港镇 has become 龙港市
                    weight, how, needs = 2 * MARGIN, CORRECTED, CITY_LEVEL
                else:
                    continue
            if is_vague:
                weight -= _FULL_WEIGHTS[rank] - _GENERIC_WEIGHT
            _offer(found, entry, _reading(weight if weight > MARGIN else MARGIN, how, needs))
        return _without_lesser_siblings(found)

    def subdistrict(self, stem: str) -> Readings:
        """The readings of 石牌街, for 石牌街道."""
        needs = ALONE if self.is_distinctive(stem, 2) else CITY_LEVEL
        units = [unit for unit in self.by_stem.get(stem, ()) if isinstance(unit, Unit) and unit.name.endswith("街道")]
        return dict.fromkeys(units, Reading(_BARE_WEIGHTS[3], STATED, needs))

    def bare(self, name: str, label_rank: int, near: Unit | None = None) -> Readings:
        """The readings of a name with no suffix. The higher level wins, unless the tagger's label names a lower one."""
        entries = [*(self.by_stem.get(name, ()) if can_stand_bare(name) else ()), *self._aliases.get(name, ())]
        if name in _OVERSHADOWED:
            label_rank = max(label_rank, 2)
        is_contested = label_rank == 3 or (label_rank == 2 and any(_rank(entry) == 2 for entry in entries))
        is_unique = label_rank == 3 and near is None and self.is_distinctive(name, 1)
        found: Readings = {}
        for entry in _related(entries, near):
            rank = _rank(entry)
            weight, how = _BARE_WEIGHTS[label_rank if is_contested and 0 < rank < label_rank else rank], STATED
            if isinstance(entry, Former):
                weight, how = weight - self._old_name_cost(entry, rank), RENAMED
            stands_alone = rank < 3 if label_rank < 3 else rank < 2 or is_unique
            _offer(found, entry, _reading(weight, how, ALONE if stands_alone else ANY_LEVEL))
        return _without_lesser_siblings(found)

    def prefix(self, stem: str) -> Readings:
        """The readings of a bare name that opens a longer one, as 盛泽 opens 盛泽东方纺织城."""
        entries = self.by_stem.get(stem, ()) if can_stand_bare(stem) else ()
        is_distinctive = self.is_distinctive(stem)
        found: Readings = {}
        for entry in entries:
            rank = RANKS[entry.level]
            if rank == 0 or (is_distinctive and _is_settlement(entry)):
                how = STATED if isinstance(entry, Unit) else RENAMED
                _offer(found, entry, _reading(MARGIN, how, CITY_LEVEL if rank == 3 else ANY_LEVEL))
        for unit in [unit for unit in found if unit.level == TOWN and unit.parent in entries]:
            assert unit.parent  # 开平 opens the names of things all over 开平区, and not just in 开平镇
            found[unit.parent] = found.pop(unit)._replace(needs=ANY_LEVEL)
        if cities := {unit.path[1] for unit, reading in found.items() if reading.needs == CITY_LEVEL}:
            # A 街道 is as likely as a town of the same name and city.
            twins = [e for e in entries if isinstance(e, Unit) and e.level == TOWN and e.path[1] in cities]
            found |= {e: _reading(MARGIN, STATED, CITY_LEVEL) for e in twins if e.parent not in entries}
        for unit in found.keys() & entries:
            found[unit] = found[unit]._replace(how=STATED)
        return found

    def lone(self, name: str) -> Readings:
        """The readings of a bare name that the tagger takes for a building or a village, as in 朝阳区劲松."""
        readings = self.bare(name, -1).items()
        return {unit: _reading(MARGIN, reading.how, PARENT) for unit, reading in readings if reading.how != INFERRED}

    def zone(self, name: str, stem: str) -> Readings:
        """Where a development zone lies: by the table, or else by the division that it is named after."""
        if listed := self._zones.get(name):
            # A county's industrial park has namesakes that no table lists.
            is_park = name.endswith(("园", "园区", "新城")) and listed[0].level == DISTRICT
            needs = ANY_LEVEL if is_park else ALONE
            return {unit: Reading(_ZONE_WEIGHTS[RANKS[unit.level]], INFERRED, needs) for unit in listed}
        is_official = name.endswith(_OFFICIAL_ENDINGS)
        found = {unit: _reading(MARGIN, INFERRED, reading.needs) for unit, reading in self.prefix(stem).items()}
        for entry in self.by_stem.get(stem, ()) if can_stand_bare(stem) else ():
            if isinstance(entry, Unit) and entry.level != TOWN and entry.path[1]:
                is_own = entry in found or entry.level == CITY or entry.name.endswith("新区")
                needs = ALONE if is_official and is_own else ANY_LEVEL
                found[entry] = Reading(_ZONE_WEIGHTS[RANKS[entry.level]], INFERRED, needs)
        return found

    def _old_name_cost(self, former: Former, rank: int) -> int:
        if rank == 2 and (former.year is None or former.year >= int(self.table.date[:4]) - _RECENT_YEARS):
            namesakes = self.by_stem.get(split_name(former.name)[0], ())
            if any(isinstance(entry, Unit) and entry.name == former.name for entry in namesakes):
                return MARGIN // 2
        return _OLD_NAME_COSTS[rank]

    def is_distinctive(self, stem: str, most_cities: int = _MOST_NAMESAKES) -> bool:
        entries = self.by_stem.get(stem, ())
        if not most_cities < len(entries) <= 3 * _MOST_NAMESAKES:
            return len(entries) <= most_cities
        units = [entry.successors[0] if isinstance(entry, Former) else entry for entry in entries]
        return len({unit.path[1] for unit in units}) <= most_cities

    def has_name(self, name: str) -> bool:
        """Whether some division has, or once had, exactly this full name."""
        return any(entry.name == name for entry in self.by_stem.get(split_name(name)[0], ()))

    def is_listed_zone(self, name: str) -> bool:
        return name in self._zones and name not in self.by_stem

    def is_zone(self, name: str) -> bool:
        return name in self._zones or ZONE_ENDING.fullmatch(name) is not None


def lineage(unit: Unit | None) -> Iterator[Unit]:
    """A unit, and then each unit above it."""
    while unit is not None:
        yield unit
        unit = unit.parent


def _related(entries: Sequence[Unit | Former], near: Unit | None) -> Sequence[Unit | Former]:
    if near is None:
        return entries
    return [
        entry
        for entry in entries
        if (near in entry.path or entry in near.path if isinstance(entry, Unit) else _was_near(entry, near))
    ]


def _was_near(former: Former, near: Unit) -> bool:
    for unit in former.successors:  # noqa: SIM110 (a generator takes three times as long)
        if near in unit.path or unit in near.path:
            return True
    return False


def _rank(entry: Unit | Former) -> int:
    """Taiwan's 乡 and 镇 stand at the county level, but are no better known than other townships."""
    level = entry.level
    return 3 if level == TOWN or (level == DISTRICT and entry.name[-1] in "乡镇") else RANKS[level]


def _openings_below(unit: Unit) -> str:
    """As one string, which is quicker to make than a set, and as quick to search."""
    openings = [name[:2] for child in unit.children for name in (child.name, *child.former_names)]
    return " ".join(openings + [_openings_below(child) for child in unit.children if child.children])


def _offer(found: Readings, entry: Unit | Former, reading: Reading) -> None:
    if type(entry) is Unit and entry not in found:
        found[entry] = reading
        return
    for unit in (entry,) if isinstance(entry, Unit) else entry.successors:
        if unit not in found or found[unit].weight < reading.weight:
            # A township whose successor is unknown stays in the address, and only shows the county.
            is_lost = entry.level == TOWN and unit.level != TOWN
            found[unit] = _reading(reading.weight, INFERRED, reading.needs) if is_lost else reading


def _without_lesser_siblings(found: Readings) -> Readings:
    """Where one county has both 城关镇 and 城关街道, the suffix decides, however small its weight."""
    if len(found) < 2 or len({unit.parent for unit in found}) == len(found):
        return found
    best: dict[Unit | None, int] = {}
    for unit, reading in found.items():
        best[unit.parent] = max(reading.weight, best.get(unit.parent, 0))
    return {unit: reading for unit, reading in found.items() if reading.weight == best[unit.parent]}


def _is_settlement(entry: Unit | Former) -> bool:
    """A town lends its name to what lies in it. 西湖区 is named after a lake, and so are things outside it."""
    return not entry.name.endswith(("区", "街道")) or entry.level == CITY
