"""Today's units, as the families of siblings in which the table stores them."""

from collections import defaultdict
from typing import Any

from spacy_zh_address.divisions.names import LEVELS

from .sources import Sources

Row = tuple[int, str, str, str]  # level from 1, key, the parent's key, name. A key is the code, if there is one.

_TAIWAN = (1, "710000", "", "台湾省")


def build_families(sources: Sources) -> list[Any]:
    rows: list[Row] = [*map(tuple, sources.official()["divisions"]), _TAIWAN]  # type: ignore[list-item]
    rows += _newer_counties(sources, {row[1] for row in rows}) + _outside_the_mainland(sources, rows)
    members = defaultdict(list)
    for level, key, parent, name in sorted(rows):
        members[level, parent].append((key, name))
    positions: dict[str, int] = {}
    families = []
    for (level, parent), family in members.items():
        codes = ",".join(key if key.isdigit() else "" for key, _ in family)
        families.append([positions.get(parent), LEVELS[level - 1], codes, " ".join(name for _, name in family)])
        for key, _ in family:
            positions[key] = len(positions)
    return families


def _newer_counties(sources: Sources, known: set[str]) -> list[Row]:
    return [
        (3, code[:6], (city["code"] or province["code"])[:6], name)
        for province in sources.quhua("divisions")["provinces"].values()
        for city in province["cities"].values()
        for name, code in city["counties"].items()
        if code.endswith("000000") and code[:6] not in known
    ]


def _outside_the_mainland(sources: Sources, known: list[Row]) -> list[Row]:
    """These have no official codes. 九龙 and 新界 are not divisions, so they are left out."""
    codes = {name: key for level, key, _, name in known if level == 1}
    rows: list[Row] = []
    for province, regions in sources.statistical(2023, "HK-MO-TW.json")[0].items():
        for region, districts in regions.items():
            parent = codes[province]
            if parent == _TAIWAN[1]:
                rows.append((2, region, parent, region))
                parent = region
            rows += [(3, region + name, parent, name.partition("（")[0]) for name in districts]
    return rows
