"""Reads elements, names and codes as divisions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..normalize import fold
from .index import NameIndex, lineage
from .mentions import FILLER, UNLABELLED, VILLAGE_LABEL, Mention, MentionFinder
from .names import TOWN
from .paths import AMBIGUOUS, Verdict, judge, score_paths, unexplained
from .rewrite import Clue
from .table import Unit
from .typos import with_typos

_LONGEST_NAME = 64
_MOST_LISTED = 6
# A code may be cut short or padded, and a spreadsheet turns it into 330100.0.
_CODE = re.compile(r"(\d{2}|\d{4}|\d{6}|\d{9}|\d{9}000)(?:\.0+)?", re.ASCII)
_MUNICIPAL_CODE = re.compile("(11|12|31|50)0[12]00")  # the statistical table's 市辖区 and 县


class Division(NamedTuple):
    name: str
    code: str | None
    level: str


class Area(NamedTuple):
    """A division with its surroundings. `parents` come from the province down."""

    name: str
    code: str | None
    level: str
    full_name: str
    parents: tuple[Division, ...]
    children: tuple[Division, ...]
    former_names: tuple[str, ...]


def read(finder: MentionFinder, clues: Sequence[Clue], scope: Unit | None) -> tuple[list[Mention], Verdict]:
    """The mentions in the elements, and the division that they name."""
    mentions = finder.find(clues)
    paths = score_paths(mentions, scope)
    if paths and unexplained(paths[0], mentions) and (corrected := with_typos(finder.index, mentions, paths)):
        mentions, paths = corrected, score_paths(corrected, scope)
    verdict = judge(paths, mentions, scope)
    home = verdict.status == AMBIGUOUS and home_of_village(verdict.candidates, clues[-1][0], clues[-1][3])
    # The name that 章党镇 and 章党街道 share cannot also be the village that tells them apart.
    if home and any(pick.unit.level == TOWN and pick.mention.start < clues[-1][1] for pick in verdict.picks):
        verdict = judge([path for path in paths if path.unit is home], mentions, scope)
    return mentions, verdict


def home_of_village(townships: Sequence[Unit], label: str, text: str) -> Unit | None:
    """The one township that has the village which an element names, or which a road or a building is named after."""
    if label not in (VILLAGE_LABEL, "road", "poi"):
        return None
    opening = fold(text[:2])
    homes = [unit for unit in townships if opening in unit.villages and unit.has_village(opening)]
    return homes[0] if len(homes) == 1 else None


def parse_code(written: str) -> str | None:
    """A code of six digits, or of nine for a township."""
    match = _CODE.fullmatch(fold(written).strip())
    if match is None:
        return None
    code = match[1][:9].ljust(9, "0")
    code = code[:6] if code.endswith("000") else code
    return code[:2] + "0000" if _MUNICIPAL_CODE.fullmatch(code) else code


def is_name(index: NameIndex, text: str) -> bool:
    """Whether a text is just the name of a county or of something larger, in full or in short."""
    name = fold(text).strip()
    return name in index.stems and any(unit.level != TOWN for unit in index.bare(name, -1))


def find_units(index: NameIndex, name_or_code: object) -> Sequence[Unit]:
    """Every unit that a name, a run of names or a code may mean, today's or old."""
    if code := parse_code(str(name_or_code)):
        return [index.by_code[code]] if code in index.by_code else index.table.old_codes.get(code, ())
    text = fold(str(name_or_code))
    text = re.sub(r"[\s/,、>-]", "", text)
    if len(text) > _LONGEST_NAME:
        return ()
    mentions, verdict = read(MentionFinder(index), [(UNLABELLED, 0, len(text), text)], None)
    used = [pick.mention for pick in verdict.picks] + [mention for mention in mentions if mention.form == FILLER]
    if sum(mention.end - mention.start for mention in used) < len(text):
        return ()
    return verdict.candidates or ([verdict.unit] if verdict.unit else ())


def find_unit(index: NameIndex, name_or_code: object) -> Unit:
    units = find_units(index, name_or_code)
    if len(units) == 1:
        return units[0]
    shown = repr(str(name_or_code)[:_LONGEST_NAME])
    if not units:
        raise ValueError(f"No division is called {shown}. Give a name such as 杭州市, or a code such as 330100.")
    listed = ", ".join(f"{unit.full_name} ({unit.code or 'no code'})" for unit in units[:_MOST_LISTED])
    more = f" and {len(units) - _MOST_LISTED} more" if len(units) > _MOST_LISTED else ""
    raise ValueError(f"{shown} is ambiguous: it may be {listed}{more}. Give the full name or the code.")


def describe_area(unit: Unit) -> Area:
    parents = tuple(Division(above.name, above.code, above.level) for above in lineage(unit.parent))[::-1]
    children = tuple(Division(child.name, child.code, child.level) for child in unit.children)
    return Area(unit.name, unit.code, unit.level, unit.full_name, parents, children, unit.former_names)
