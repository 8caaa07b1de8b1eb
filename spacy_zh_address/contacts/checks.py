"""Corrections to the tagger's contacts, where a rule is surer than a network that sees every digit as 0."""

import re
from collections.abc import Iterator
from operator import itemgetter

from ..elements import CONTACT_LABELS, Element
from ..normalize import fold
from . import headings
from .numbers import BIRTHDAY, COUNTRY_CODE

NOT_PLACES = frozenset([*CONTACT_LABELS, "other"])
_LABEL = itemgetter(0)

_AFTER_SERIAL = headings.ending(headings.SERIAL)
_AFTER_PHONE = headings.ending(headings.PHONE)
_SHAPES = {
    "postcode": re.compile(r"[0-8]\d{5}|9990\d\d", re.ASCII),
    "idcard": re.compile(rf"[\d *]{{17,19}}[\dx*]|[1-8]\d{{5}}{BIRTHDAY}\d{{3}}", re.ASCII),
    # Loose enough for a mobile with a digit too few or too many, which is better shown than lost.
    "phone": re.compile(
        rf"(?:{COUNTRY_CODE}?1[3-9*](?:[ .-]{{0,2}}[\d*x×]){{8,10}}|[(+0*](?:[ ()+-]{{0,3}}[\d*]){{8,15}}"
        r"|[48]00[\d -]{7,9}|[2-9]\d{2,3}[ -]?\d{4}|95\d{3})(?:\D{1,8}\d{1,6})?",
        re.ASCII,
    ),
}
_HEADED_POSTCODE = re.compile(rf"(?:{headings.POSTCODE})[是为]?{headings.COLON}(\d{{6}})(?!\d)", re.ASCII)
_HEADED_NAME = re.compile(
    rf"(?:{headings.NAME})(?: ?[:\]/=] {{0,3}}| {{1,3}})(?!{headings.ANY.pattern})"
    rf"([一-鿿]{{2,8}}(?:·[一-鿿]{{1,8}}?){{1,2}}|[一-鿿][一-鿿*]{{0,3}}?)"
    rf"(?=收?(?:[ \n,;。、/|(\[\d+]|\Z)|{headings.ANY.pattern})"
)
_NOT_A_NAME = re.compile(r"[无略]|同上|本人|不详|未知|.*(?:[省市区县]|信息|如下|错误|为空|不对)")


def check_contacts(text: str, elements: list[Element]) -> list[Element]:
    """The elements, in order and without overlaps, with impossible contacts dropped and certain ones added."""
    if NOT_PLACES.isdisjoint(map(_LABEL, elements)) and "人" not in text and "名" not in text and "编" not in text:
        return elements
    folded = fold(text)
    kept = [element for element in elements if element.label not in _SHAPES or _is_possible(element, folded)]
    return _overlay(text, kept, sorted(_headed_values(text, folded), key=itemgetter(1)))


def _is_possible(number: Element, folded: str) -> bool:
    label, start, end, _, _ = number
    if headings.follows(_AFTER_SERIAL, folded, start):
        return False
    if label == "phone" and headings.follows(_AFTER_PHONE, folded, start):
        return any(map(str.isdigit, number.text))
    return _SHAPES[label].fullmatch(folded, start, end) is not None


def _headed_values(text: str, folded: str) -> Iterator[Element]:
    for label, pattern in [("name", _HEADED_NAME), ("postcode", _HEADED_POSTCODE)]:
        for match in pattern.finditer(folded):
            start, end = match.span(1)
            if not _NOT_A_NAME.fullmatch(match[1]):
                yield Element(label, start, end, text[start:end], 1.0)


def _overlay(text: str, elements: list[Element], certain: list[Element]) -> list[Element]:
    """Put the certain elements in the place of those that they overlap. Both lists are in order."""
    result, index = [], 0
    for element in certain:
        while index < len(elements) and elements[index].end <= element.start:
            result.append(elements[index])
            index += 1
        stop = index
        while stop < len(elements) and elements[stop].start < element.end:
            stop += 1
        if not any(_outranks(other, element) for other in elements[index:stop]):
            result.append(element)
            index = stop
    return result + elements[index:]


def _outranks(tagged: Element, certain: Element) -> bool:
    """A phone is never cut, and a longer name may hold a space or a digit."""
    if tagged.label == certain.label:
        return tagged.start == certain.start and tagged.end >= certain.end and not tagged.text.endswith("收")
    return tagged.label in ("phone", "idcard")
