"""Development zones, each with the smallest division that holds it."""

import re
from collections.abc import Iterator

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


def find_zones(traces: list[Trace], history: CountyHistory) -> list[Zone]:
    zones: dict[tuple[str, Unit], Zone] = {}
    for name, unit, *shorts in [(name, history.today[code], *more) for code, name, *more in read_notes("zones.txt")]:
        zones[name, unit] = Zone(name, unit, tuple(shorts))  # type: ignore[index, arg-type]
    listed = {name for zone in zones.values() for name in (zone.name, *zone.short_names)}
    for town, _ in traces:
        if town.year == max(SNAPSHOTS):
            for zone in _zones(town.counties, town.city, town.name, town.area[1]):
                if listed.isdisjoint((zone.name, *zone.short_names)):
                    zones.setdefault((zone.name, zone.unit), zone)
    return list(zones.values())


def _zones(counties: list[Unit], city: Unit, town_name: str, area_name: str) -> Iterator[Zone]:
    """A zone stands in a county's place, or in a township's."""
    name, unit = (town_name, counties[0]) if len(counties) == 1 else (area_name, city)
    match = _ZONE_NAME.fullmatch(name)
    if not match or len(counties) > 1:
        return
    stem, ending = match[1], match[2]
    for above in dict.fromkeys(filter(None, unit.path)):
        above_stem = split_name(above.name)[0]
        if stem in (above.name, above_stem):
            stem, unit = above_stem, above  # a city's own zone may reach into several counties
            break
        prefix = above.name if stem.startswith(above.name) else above_stem
        if len(stem) > len(prefix) + 1:
            stem = stem.removeprefix(prefix)
    if len(stem) > 1 and not _GENERIC.search(stem):
        shorts = [stem + variant for variant in (ending, *_variants(ending))]
        yield Zone(name, unit, tuple(short for short in dict.fromkeys(shorts) if short != name))


def _variants(ending: str) -> tuple[str, ...]:
    if "高新" in ending:
        return ("高新区",)
    return ("经济开发区", "经开区", "开发区") if ending.endswith("开发区") else ()
