"""Corrections to the tagger's contacts, where a rule is surer than a network that sees every digit as 0."""

import re
from collections.abc import Iterator
from operator import itemgetter

from ..elements import NOT_PLACES, Element
from ..prose import drop_strays
from . import headings
from .names import correct_names, part_names
from .notes import correct_notes
from .numbers import BIRTHDAY, COUNTRY_CODE
from .spans import Tagged

_LABEL = itemgetter(0)
_AFTER_SERIAL = headings.ending(headings.SERIAL)
_AFTER_PHONE = headings.ending(headings.PHONE)
_POSTCODE = r"[0-8]\d{5}|9990\d\d"
_SHAPES = {
    "postcode": re.compile(rf"(?:{_POSTCODE})", re.ASCII),
    "idcard": re.compile(rf"[\d *]{{14,19}}[\dx*](?<=[\d *]{{17}}.)|[1-8]\d{{5}}{BIRTHDAY}\d{{3}}", re.ASCII),
    # Loose enough for a mobile with a digit too few or too many, which is better shown than lost.
    "phone": re.compile(
        rf"(?:{COUNTRY_CODE}?1[3-9*](?:[ .-]{{0,2}}[\d*x×]){{8,10}}|[(+0*](?:[ ()+-]{{0,3}}[\d*]){{8,15}}"
        r"|[48]00[\d -]{7,9}|(?:\d{2,3} ?- ?)?[2-9]\d{2,3}[ -]?\d{4}|95\d{3})(?:\D{1,8}\d{1,6})?",
        re.ASCII,
    ),
}
_SIX_DIGITS = re.compile(rf"(?=\d{{6}})(?<![\d*a-z#.-])(?:{_POSTCODE})(?=1[3-9]\d{{9}}|[^\d*.-]|\Z)", re.ASCII)
_AFTER_POSTCODE = headings.ending(headings.POSTCODE)
_FIELD_END = re.compile(r'[ \n,;。)"\d]|\Z')
_WORD = re.compile(r"\w")
_EXTENSION_TAG = re.compile(r"\[\d{4}\]")


def check_contacts(text: str, elements: list[Element]) -> list[Element]:
    """The elements, in order and without overlaps, with impossible ones dropped and certain contacts added."""
    if _is_plain(text, elements):
        return elements
    tagged = Tagged(text, elements)
    has_tag = "[" in tagged.folded
    tagged.elements = [
        element for element in elements if not (has_tag or element.label in NOT_PLACES) or _is_possible(tagged, element)
    ]
    tagged.overlay(_postcodes(tagged))
    part_names(tagged)
    correct_notes(tagged)
    correct_names(tagged)
    return drop_strays(tagged.folded, tagged.elements)


def _is_plain(text: str, elements: list[Element]) -> bool:
    """A quick test for a bare address: places from end to end, and nothing more."""
    return (
        len(elements) > 0
        and elements[0][1] < 2
        and elements[-1][2] > len(text) - 3
        and NOT_PLACES.isdisjoint(map(_LABEL, elements))
        and not may_hold_contact(text)
    )


def may_hold_contact(text: str) -> bool:
    """Whether there is a sign of a heading, a note or a postcode."""
    return (
        "收" in text
        or "编" in text
        or ":" in text
        or "：" in text
        or ("放" in text and "解放" not in text)
        or text[-6:].isdigit()
    )


def _is_possible(tagged: Tagged, element: Element) -> bool:
    folded, (label, start, end, _, _) = tagged.folded, element
    if label == "other":  # 请拨打 before a number is its heading
        return not (folded[end : end + 1].isdigit() and headings.follows(_AFTER_PHONE, folded, end))
    if label not in _SHAPES:
        is_tag = start and end - start == 4 and _EXTENSION_TAG.match(folded, start - 1)
        return not (is_tag and any(other.label == "phone" for other in tagged.within(start - 200, end + 200)))
    if headings.follows(_AFTER_SERIAL, folded, start) or _cuts_number(tagged, start) or _cuts_number(tagged, end):
        return False
    if label == "phone" and headings.follows(_AFTER_PHONE, folded, start):
        return any(map(str.isdigit, element.text))
    return _SHAPES[label].fullmatch(folded, start, end) is not None


def _cuts_number(tagged: Tagged, position: int) -> bool:
    """Whether an element's edge lies within a run of digits that is not all contacts and door numbers."""
    sides = tagged.within(position - 1, position + 1)
    is_within = position > 0 and tagged.folded[position - 1 : position + 1].isdigit() and position < len(tagged.text)
    return is_within and len(sides) < 2 and not any(side.label == "phone" and side.confidence > 0.9 for side in sides)


def _postcodes(tagged: Tagged) -> Iterator[Element]:
    """Six digits after their heading, or at the end of an address, where no door has so long a number."""
    folded = tagged.folded
    for match in _SIX_DIGITS.finditer(folded):
        start, end = match.span()
        found = tagged.within(start, end)
        if any(element.label in NOT_PLACES or element.end > end for element in found):
            continue
        before = tagged.within(start - 4, start)
        follows_place = (
            before and before[-1].label not in NOT_PLACES and not _WORD.search(folded, before[-1].end, start)
        )
        is_room = before and before[-1].label in ("houseno", "cellno", "floorno") and before[-1].end == start
        if headings.follows(_AFTER_POSTCODE, folded, start):
            yield tagged.element((start, end, "postcode"), 1.0)
        elif follows_place and _FIELD_END.match(folded, end) and (not is_room or match[0].endswith("00")):
            yield tagged.element((start, end, "postcode"), 0.8)
