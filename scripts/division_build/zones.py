"""Development zones, each with the smallest division that holds it."""

import re
from collections import defaultdict

from spacy_zh_address.divisions.names import ZONE_ENDING, split_name
from spacy_zh_address.divisions.table import Unit, Zone

from .counties import CountyHistory
from .sources import SNAPSHOTS, read_notes
from .townships import Trace

_ZONE_NAME = re.compile(f"([一-鿿]{{2,12}}?)({ZONE_ENDING.pattern})")
# A zone that is named by its position or its trade has namesakes that no table lists.
_GENERIC = re.compile(
    "^(?:城?[东南西北中][部区郊城]?|[滨临沿环][江河湖海港空]|新[城区港]|空港|港口|火炬|开发|中心)$"
    "|工业|产业|经济|科技|农业|物流|商|化工|技术|食品|旅游|文化|生态|创业|示范|汽车|材料|高铁|制造|医药|保税|加工|温泉|高新|蓝色|航空|科教|[省市县区]$"
)


def converted_zones(history: CountyHistory) -> list[Zone]:
    """The zones that have become the district of the same name, as 光明新区 has become 光明区."""
    return [zone for zone in _noted_zones(history) if zone.name == zone.unit.name.removesuffix("区") + "新区"]


def find_zones(traces: list[Trace], history: CountyHistory) -> list[Zone]:
    zones = {(zone.name, zone.unit): zone for zone in _noted_zones(history)}
    listed = {name for zone in zones.values() for name in (zone.name, *zone.short_names)}
    newest = [trace for trace in traces if trace.town.year == max(SNAPSHOTS)]
    counties: dict[tuple[str, str], set[Unit | None]] = defaultdict(set)  # of the townships that each area runs
    for town, successors in newest:
        counties[town.area] |= {unit.path[2] for unit in successors}
    for town, _ in newest:
        if len(town.counties) == 1:  # the zone stands in a township's place
            zone = _zone(town.name, town.counties[0], town.city)
        else:  # or in a county's
            [county] = counties[town.area] if len(counties[town.area]) == 1 else [None]
            zone = _zone(town.area[1], county or town.city, county or town.city)
        if zone and listed.isdisjoint((zone.name, *zone.short_names)):
            zones.setdefault((zone.name, zone.unit), zone)
    return list(zones.values())


def _noted_zones(history: CountyHistory) -> list[Zone]:
    return [Zone(name, history.today[code], tuple(shorts)) for code, name, *shorts in read_notes("zones.txt")]


def _zone(name: str, unit: Unit, wider: Unit) -> Zone | None:
    """The zone of that name in `unit`, or in `wider` if it is the city's own and may reach into other counties."""
    match = _ZONE_NAME.fullmatch(name)
    if not match:
        return None
    stem, ending = match.groups()
    for above in dict.fromkeys(filter(None, unit.path)):
        above_stem = split_name(above.name)[0]
        if stem in (above.name, above_stem):
            stem, unit = above_stem, unit if above is unit else wider
            break
        prefix = above.name if stem.startswith(above.name) else above_stem
        if len(stem) > len(prefix) + 1:
            stem = stem.removeprefix(prefix)
    if len(stem) < 2 or _GENERIC.search(stem):
        return None
    shorts = dict.fromkeys(stem + variant for variant in (ending, *_variants(ending)))
    return Zone(name, unit, tuple(short for short in shorts if short != name))


def _variants(ending: str) -> tuple[str, ...]:
    if "高新" in ending:
        return ("高新区",)
    return ("经济开发区", "经开区", "开发区") if ending.endswith("开发区") else ()
