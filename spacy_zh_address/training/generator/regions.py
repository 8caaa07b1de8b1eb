"""Real division paths, spelt in the ways that people spell them."""

from bisect import bisect
from collections import defaultdict
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ...divisions.names import CITY, DISTRICT, TOWN, split_name
from ...divisions.table import Unit, load_table
from .pieces import PLAIN, Piece

MUNICIPALITY_NAMES = frozenset(name + suffix for name in ("北京", "天津", "上海", "重庆") for suffix in ("", "市"))
_STYLES = {"香港特别行政区": "hong_kong", "澳门特别行政区": "macao", "台湾省": "taiwan"}
_PROVINCE_WEIGHTS = {"香港特别行政区": 0.3, "澳门特别行政区": 0.15, "台湾省": 0.4, "广东省": 2.0, "江苏省": 1.4}
_OLDEST_NAME_IN_USE = 1994

# Which of province, city, district and town are written, each as often as it is listed.
_WRITTEN_LEVELS = (
    ["pcd"] * 30 + ["pcdt"] * 26 + ["cd"] * 11 + ["cdt"] * 4 + ["d"] * 7 + ["dt"] * 3 + ["pd"] * 3 + ["pdt"] * 3
    + ["pc"] * 4 + ["c"] * 5 + ["t"] * 4 + ["ct"] * 2 + ["pct", "pt"]
)  # fmt: skip
_SHORT_CHANCES = [(0.0, 0.0, 0.0, 0.0)] * 12 + [(1.0, 0.0, 0.0, 0.0)] * 2 + [(1.0, 1.0, 0.0, 0.0)] * 2
_SHORT_CHANCES += [(1.0, 1.0, 0.8, 0.4), (1.0, 1.0, 0.8, 0.2), (0.4, 0.4, 0.4, 0.3), (0.0, 0.0, 0.4, 0.4)]


class Division(NamedTuple):
    name: str
    stem: str
    short_names: tuple[str, ...]
    former_names: tuple[str, ...]


class Region(NamedTuple):
    """A county, or a city that has none, with the divisions above and below it."""

    province: Division
    city: Division | None  # none for a county directly under its province
    district: Division | None
    towns: list[Division]
    zones: list[str]
    style: str  # the rule for what follows the divisions; empty on the mainland


class Path(NamedTuple):
    region: Region
    town: Division | None

    def names(self) -> dict[str, str]:
        """The names that templates use for local firms, schools and roads."""
        province = self.region.province
        city = self.region.city or self.region.district or province
        district = self.region.district or city
        town = self.town or district
        return {
            "province": province.stem, "province_full": province.name, "city": city.stem, "city_full": city.name,
            "district": district.stem, "district_full": district.name, "town": town.stem, "town_full": town.name,
        }  # fmt: skip


def draw_path(rng: Random, *, mainland: bool = False) -> Path:
    """Provinces are about equally likely, and an urban district three times as likely as a county."""
    regions, bounds = _regions()
    while True:
        region = regions[bisect(bounds, rng.random() * bounds[-1])]
        if not (mainland and region.style):
            return Path(region, rng.choice(region.towns) if region.towns else None)


def draw_levels(rng: Random) -> str:
    return rng.choice(_WRITTEN_LEVELS)


def spell(path: Path, levels: str, rng: Random) -> list[Piece]:
    """The divisions at these levels, by their initials. A level that the path lacks gives way to its neighbour."""
    (province, city, district, _, _, style), town = path
    province_short, city_short, district_short, town_short = rng.choice(_SHORT_CHANCES)
    pieces: list[Piece] = []
    is_municipality = province.name in MUNICIPALITY_NAMES
    if "p" in levels and rng.random() < 0.025:
        pieces.append(("中国", PLAIN))
    if is_municipality:
        if "p" in levels and "c" in levels and rng.random() < 0.45:
            pieces.append((_name(province, 0.7, rng), "prov"))
        if "p" in levels or "c" in levels:
            pieces.append((_name(province, 0.1 if pieces else city_short, rng), "city"))
    else:
        if "p" in levels or (style and city is None):
            pieces.append((_name(province, 0.7 if style else province_short, rng), "prov"))
        if city and ("c" in levels or ("d" in levels and district is None)):
            pieces.append((_name(city, city_short, rng), "city"))
    if district and ("d" in levels or ("c" in levels and city is None)):
        if pieces and pieces[-1][1]:
            pieces += _filler(path, is_municipality, rng)
        pieces.append((_name(district, district_short, rng), "district"))
    if town and "t" in levels:
        pieces.append((_town_name(town, town_short if pieces else town_short / 2, rng), "town"))
    return pieces or [(province.name, "city" if is_municipality else "prov")]


def relabel_municipalities(pieces: list[Piece]) -> list[Piece]:
    """A municipality is a `city`, unless its name comes again at once: then the first is the `prov`."""
    pieces, following = list(pieces), ""
    for index in reversed(range(len(pieces))):
        text, label = pieces[index]
        if label in ("prov", "city") and text in MUNICIPALITY_NAMES:
            pieces[index] = (text, "prov" if following.removesuffix("市") == text[:2] else "city")
        if label:
            following = text
    return pieces


def _name(division: Division, short_chance: float, rng: Random) -> str:
    draw = rng.random()
    if division.former_names and draw > 0.85:
        return rng.choice(division.former_names)
    shorts = division.short_names
    if len(shorts) > 1 and draw < 0.3:
        return rng.choice(shorts)  # a long ethnic name is shortened even among full names
    return shorts[0] if shorts and rng.random() < short_chance else division.name


def _town_name(town: Division, short_chance: float, rng: Random) -> str:
    draw = rng.random()
    if draw < 0.15 and town.name.endswith("街道"):
        return town.stem + ("街道办事处", "街道办事处", "街道办", "办事处", "镇")[int(draw / 0.03)]
    return _name(town, short_chance, rng)


def _filler(path: Path, is_municipality: bool, rng: Random) -> list[Piece]:
    """What a form or the statistical table puts above a county. It takes the label of the level that it stands at."""
    region, draw = path.region, rng.random()
    if region.style == "hong_kong":
        return [(rng.choice(["九龙", "新界", "香港岛"]), "city")] if draw < 0.4 else []
    if region.style:
        return []
    if region.city is None and draw < 0.25:
        kind = "自治区" if region.province.name.endswith("自治区") else "省"
        return [(kind + rng.choice(["直辖县级行政区划", "直辖县级行政区划", "直辖县级行政单位", "直辖县"]), "city")]
    return [("市辖区", "district")] if draw < (0.08 if is_municipality else 0.008) else []


@cache
def _regions() -> tuple[list[Region], list[float]]:
    """Every region, with the running total of their weights."""
    table = load_table()
    former_names = defaultdict(list)
    zones: dict[Unit, list[str]] = defaultdict(list)
    for former in table.formers:
        if (former.year or _OLDEST_NAME_IN_USE) >= _OLDEST_NAME_IN_USE:
            for unit in former.successors:
                if unit.level == former.level:
                    former_names[unit].append(former.name)
    for zone in table.zones:
        zones[zone.city] += [zone.name, *zone.short_names]

    @cache
    def division(unit: Unit) -> Division:
        shorts = unit.short_names
        stem = shorts[0] if shorts else unit.name if unit.level != TOWN else split_name(unit.name)[0]
        return Division(unit.name, stem, shorts, tuple(former_names[unit]))

    weighted: dict[str, list[tuple[Region, float]]] = defaultdict(list)
    for unit in table.units:
        if unit.level == DISTRICT or (unit.level == CITY and all(child.level == TOWN for child in unit.children)):
            province, city, district, _ = unit.path
            assert province and city
            style = _STYLES.get(province.name, "")
            has_city = city.level == CITY or province.name in MUNICIPALITY_NAMES
            towns = [division(town) for town in unit.children]
            region = Region(
                division(province),
                division(city) if has_city else None,
                division(district) if district else None,
                towns,
                zones[city],
                style,
            )
            weight = 8 if district is None else 3 if unit.name.endswith("区") else 2 if unit.name.endswith("市") else 1
            weighted[province.name].append((region, weight))
    regions, weights = [], []
    for name, members in weighted.items():
        scale = _PROVINCE_WEIGHTS.get(name, 1.0) / sum(weight for _, weight in members)
        regions += [region for region, _ in members]
        weights += [weight * scale for _, weight in members]
    return regions, list(accumulate(weights))
