"""Cuts elements afresh where the table knows better than a tagger can."""

import re
from collections.abc import Sequence
from operator import itemgetter

from ..elements import Element
from .index import NameIndex
from .names import CITY, DISTRICT, TOWN, can_stand_bare, split_name
from .rewrite import cut

LONGEST_REACH = 512  # a division further into an address than this is not read, so that no key of a cache is large
SEAM = "镇"  # it ends a township's full name, and opens some short ones

_LABELS = {CITY: "city", DISTRICT: "district", TOWN: "town"}
_OVERHANG = 20  # how far a name may lie outside the elements, since the tagger may have labelled none of it
_NAME_ENDS = r"(?!\w)|[镇乡]|街道"


class Recutter:
    """Finds the names that a user has added, and short names that run together: 平谷 镇罗营 holds no 平谷镇."""

    def __init__(self, index: NameIndex) -> None:
        self._index = index
        self._pairs: list[tuple[Element, Element]] = []  # with offsets from the seam, where the two names meet
        patterns = []
        for unit in [unit for unit in index.table.units if unit.name[0] == SEAM]:
            assert unit.parent
            upper, lower = split_name(unit.parent.name)[0], split_name(unit.name)[0]
            if can_stand_bare(lower) and any(entry.level == TOWN for entry in index.by_stem.get(upper, ())):
                # 巴彦县巴彦镇东 and 巴彦镇东风路 do hold 巴彦镇, and no 镇东乡.
                ending = _NAME_ENDS if unit.level == TOWN and len(lower) == 2 else ""
                patterns.append(f"(?<={upper}{SEAM})(?<![县区]{upper}{SEAM})({lower[1:]})(?={ending})")
                first = Element(_LABELS.get(unit.parent.level, "prov"), -len(upper), 0, upper, 1.0)
                self._pairs.append((first, Element(_LABELS[unit.level], 0, len(lower), lower, 1.0)))
        self._seam = re.compile(f"{SEAM}(?:{'|'.join(patterns)})")
        self._added = {name: _LABELS[level] for name, level in index.table.added_names.items() if split_name(name)[1]}
        names = "|".join(sorted(self._added, key=len, reverse=True))
        self._name = re.compile(f"(?:{names})(?![路街]|大[道街])") if names else None

    def recut(self, text: str, elements: Sequence[Element]) -> Sequence[Element]:
        """`elements` are those of one address, in order."""
        start, end = (elements[0][1], elements[-1][2]) if elements else (0, 0)
        stop = min(end, start + LONGEST_REACH) + _OVERHANG
        if (seam := self._seam.search(text, start, stop)) and seam.start() <= end:
            assert seam.lastindex
            at = seam.start()
            pair = [name._replace(start=at + name.start, end=at + name.end) for name in self._pairs[seam.lastindex - 1]]
            if not any(element.start == at for element in elements):
                elements = _overlaid(elements, pair)
        for found in self._name.finditer(text, max(start - _OVERHANG, 0), stop) if self._name else ():
            is_inside = any(element.start < found.start() < element.end for element in elements)
            if start <= found.end() + 1 and found.start() <= end and not is_inside:
                elements = _overlaid(elements, [Element(self._added[found[0]], *found.span(), found[0], 1.0)])
        return elements

    def widen(self, text: str, elements: Sequence[Element]) -> list[Element] | None:
        """Completes the last element, if it is only the end of a name such as 玉门油田生活基地街道."""
        _, start, end, _, _ = elements[-1]
        for first in range(start, max(end - _OVERHANG, 0) - 1, -1):
            name = text[first:end]
            if self._index.has_name(name):
                return _overlaid(elements, [Element("town", first, end, name, 1.0)]) if first < start else None
        return None


def _overlaid(elements: Sequence[Element], names: list[Element]) -> list[Element]:
    remains = map(Element._make, cut(elements, [(names[0].start, names[-1].end)]))
    return sorted([*remains, *names], key=itemgetter(1))
