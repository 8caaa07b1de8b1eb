"""The history of townships, found by following their names and villages through the statistical tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from spacy_zh_address.divisions.names import CITY, DISTRICT, TOWN, split_name
from spacy_zh_address.divisions.table import Table, Unit

from .counties import CountyHistory
from .sources import SNAPSHOTS, Sources

_TOWN_NAME = re.compile("[一-鿿]{1,12}(?:街道|镇|乡|苏木|地区)")
_VILLAGE_ENDING = re.compile("(?:村民?|社区|居民?|嘎查|委员?会)+$")
_LEAST_SHARE = 0.25  # of an old township's villages, for another to count as a successor
_LEAST_VILLAGES = 2
_MOST_BEARERS = 4  # of a rare name, in the whole country


class OldTown(NamedTuple):
    """A row of a statistical table, which may also be a farm or a development zone."""

    year: int
    name: str
    area: tuple[str, str]  # the code and name of its county, or of its zone
    counties: list[Unit]  # what that county is today
    city: Unit
    villages: set[str]


class Trace(NamedTuple):
    town: OldTown
    successors: list[Unit]


def trace_townships(sources: Sources, table: Table, history: CountyHistory) -> list[Trace]:
    """Every row of every table, the newest first, with the townships that cover it today."""
    by_stem = defaultdict(list)
    for unit in table.units:
        if unit.level == TOWN:
            by_stem[_region(unit), split_name(unit.name)[0]].append(unit)
    bearers = Counter(unit.name for unit in table.units)
    traces: list[Trace] = []
    homes: dict[tuple[Unit, str], list[Trace]] = defaultdict(list)  # of each village, in the newest table
    for year in sorted(SNAPSHOTS, reverse=True):
        towns = list(_read_towns(sources, history, year))
        namesakes = [by_stem[_region(town.city), split_name(town.name)[0]] for town in towns]
        stayed = [
            _by_name(town, [u for u in units if u.parent in town.counties]) for town, units in zip(towns, namesakes)
        ]
        claimed = {unit for units in stayed for unit in units}
        for town, units, successors in zip(towns, namesakes, stayed):
            by_villages = [] if successors or year == max(SNAPSHOTS) else _by_villages(town, homes)
            moved = _by_name(town, [unit for unit in units if unit not in claimed])
            # A namesake next door is the same place only if its villages agree, or there are none to ask.
            # A rare name also is, if the villages have been redrawn and point nowhere.
            is_rare = not by_villages and 0 < bearers[town.name] <= _MOST_BEARERS
            is_moved = len(moved) == 1 and (
                moved[0] in by_villages or year == max(SNAPSHOTS) or (is_rare and moved[0].name == town.name)
            )
            successors = successors or (moved if is_moved else by_villages) or _promoted(town)
            traces.append(Trace(town, successors))
            if year == max(SNAPSHOTS):
                for village in town.villages:
                    homes[_region(town.city), village].append(traces[-1])
    return traces


def former_townships(traces: list[Trace]) -> Iterator[tuple[str, int, list[Unit]]]:
    """Each name that is gone, the last year that lists it, and its successors; its county if those are unknown."""
    seen: set[tuple[str, Unit | None]] = set()
    for town, successors in traces:
        units = successors or (town.counties if len(town.counties) == 1 else [town.city])
        homes = {(town.name, unit.parent if unit.level == TOWN else unit) for unit in units}
        is_in_use = any(child.name == town.name for _, home in homes if home for child in home.children)
        if _TOWN_NAME.fullmatch(town.name) and not is_in_use and seen.isdisjoint(homes):
            seen |= homes
            yield town.name, town.year, units


def moved_townships(traces: list[Trace]) -> set[tuple[Unit, Unit]]:
    """Each township that has left a county, and each county that was carved out of one, with that county."""
    moves = {
        (unit, county)
        for town, successors in traces
        for unit in successors
        if unit.path[2] not in town.counties
        for county in town.counties
        if county.level == DISTRICT
    }
    counts = Counter((unit.path[2], county) for unit, county in moves if unit.level == TOWN)
    return moves | {(new, old) for (new, old), count in counts.items() if new and count == len(new.children)}


def _read_towns(sources: Sources, history: CountyHistory, year: int) -> Iterator[OldTown]:
    areas, streets, villages = sources.statistical(year, "areas.csv", "streets.csv", "villages.csv")
    area_names = {row["code"]: row["name"] for row in areas}
    members = defaultdict(set)
    for row in villages:
        members[row["streetCode"]].add(_VILLAGE_ENDING.sub("", row["name"]))
    for row in streets:
        code = row["areaCode"]
        area = (code, area_names.get(code, ""))
        counties = history.successors(area)
        city = counties[0].path[1] if counties else history.today.get(code[:4] + "00")
        if city:
            if not counties and all(child.level == TOWN for child in city.children):
                counties = [city]
            name = _clean(row["name"], (city.name, area[1]))
            yield OldTown(year, name, area, counties, city, members[row["code"]])


def _clean(name: str, prefixes: tuple[str, ...]) -> str:
    name = re.sub("（.*?）|管理委员会$|管委会$", "", name)
    name = re.sub("(?<=地区)办事处$", "", name)
    name = re.sub("(?:街道)?办事处$", "街道", name)
    for prefix in prefixes:
        if len(name) > len(prefix) + 2 and _TOWN_NAME.fullmatch(name):
            name = name.removeprefix(prefix)
    return name


def _region(unit: Unit) -> Unit:
    """How far a township is followed: through its city, or among the counties directly under its province."""
    city = unit.path[1]
    return city if city and city.level == CITY else unit.path[0] or unit


def _by_name(town: OldTown, namesakes: list[Unit]) -> list[Unit]:
    return [unit for unit in namesakes if unit.name == town.name] or namesakes


def _promoted(town: OldTown) -> list[Unit]:
    """The county that a township has become, as 龙港镇 has become 龙港市."""
    name = split_name(town.name)[0] + "市"
    return [unit for unit in town.city.children if unit.name == name and not unit.children]


def _by_villages(town: OldTown, homes: dict[tuple[Unit, str], list[Trace]]) -> list[Unit]:
    found = [homes.get((_region(town.city), village), []) for village in sorted(town.villages)]
    overlap = Counter(id(trace) for traces in found for trace in traces)
    votes: Counter[Unit] = Counter()
    for traces in found:
        if traces:  # a common village name goes to the township that holds most of its neighbours
            trace = max(traces, key=lambda trace: (overlap[id(trace)], trace.town.counties == town.counties))
            is_next_door = not set(trace.town.counties).isdisjoint(town.counties)
            if is_next_door or overlap[id(trace)] * 2 > len(town.villages):
                votes.update(trace.successors or trace.town.counties)
    least = max(_LEAST_VILLAGES, _LEAST_SHARE * len(town.villages))
    units = [unit for unit, count in votes.most_common() if count >= least]
    return [unit for unit in units if unit.level == TOWN] or units
