"""Rules for delivery notes, which the tagger tends to cut where they mention a place: 放|一楼|药店."""

import re
from collections.abc import Iterator

from ..elements import NOT_PLACES, Element
from . import headings
from .spans import Tagged

_LONGEST = 60
_GUESS = 0.8  # the confidence of a note that its first words show
_NEXT_FIELD = rf"{headings.NAME}|{headings.ADDRESS}|{headings.SERIAL}|(?:{headings.PHONE}) ?[:\d]"
_REST = rf"(?:(?!{_NEXT_FIELD})[^\n ,;。()\[\]|/]){{1,{_LONGEST}}}"
_OPENING = (
    r"放(?![射疗映]|[一-鿿]{1,2}[路街巷村])|请(?![寄发拨问核确查])|不要|不在家|没人|勿|别[放送打敲发用]|到了|送[到货上前]|"
    r"麻烦[放送]|[可直][以接]放|快递放|工作日|周末|节假日|务必|尽[量快][放送发派]|打不通|敲门|[需须]?本人[签收]"
)
_OPENS_NOTE = re.compile(rf" {{0,3}}(?:\n{{1,2}}|([,;。] ?))?((?={_OPENING}){_REST})")
_MORE = re.compile(rf"(?:{_REST})?(?:(?<![。!]),[一-鿿]{{2,20}}(?=[。!]?(?:\n|\Z)))?")
_NEXT_HEADING = rf" {{0,3}}(?:{headings.ANY.pattern}) ?:|[ ,][一-鿿]{{2,4}}:"
_HEADED = re.compile(rf"(?:{headings.NOTE}) ?[:\]] ?((?:(?!{_NEXT_HEADING})[^\n\[;]){{1,{_LONGEST}}})")
_SOUNDS_LIKE_NOTE = re.compile("[放请送勿别不谢收取寄发打转到要付急联话]")
_OF_AN_ADDRESS = frozenset(["prov", "city", "district", "town", "road", "roadno", "phone", "idcard", "postcode"])


def correct_notes(tagged: Tagged) -> None:
    tagged.elements = [_checked(tagged, found) if found.label == "other" else found for found in tagged.elements]
    tagged.overlay([*_headed(tagged), *_whole_notes(tagged)])


def _checked(tagged: Tagged, note: Element) -> Element:
    """A doubtful note that asks for nothing is part of the address, and leaving it out could merge two doors."""
    written = tagged.folded[note.start : note.end]
    words = written.strip(" ,;。、/-()[]!")
    before = tagged.within(note.start - 1, note.start)
    if note.confidence >= 0.8 or not words or _SOUNDS_LIKE_NOTE.search(words) or not before:
        return note
    if before[0].label in NOT_PLACES:
        return note
    start = note.start + written.index(words)
    return tagged.element((start, start + len(words), "subpoi"), round(min(note.confidence, 1 - note.confidence), 4))


def _headed(tagged: Tagged) -> Iterator[Element]:
    for match in _HEADED.finditer(tagged.folded):
        start, words = match.start(1), match[1].rstrip(" ,;。")
        if words[:1].strip() and _can_be_note(tagged, start, start + len(words)):
            yield tagged.element((start, start + len(words), "other"), 1.0)


def _whole_notes(tagged: Tagged) -> Iterator[Element]:
    """Each note to the end of its clause. Before the street is given, 送到… is the address and no note."""
    has_street = False
    for element in tagged.elements:
        has_street = has_street or element.label not in (*NOT_PLACES, "prov", "city", "district", "town")
        note = element if element.label == "other" else _note_after(tagged, element) if has_street else None
        if note is None:
            continue
        more = _MORE.match(tagged.folded, note.end)
        if more and more[0] and tagged.folded[note.end - 1] not in ")]" and _can_be_note(tagged, *more.span()):
            yield tagged.element((note.start, more.end(), "other"), note.confidence)
        elif note is not element:
            yield note


def _note_after(tagged: Tagged, element: Element) -> Element | None:
    opening = _OPENS_NOTE.match(tagged.folded, element.end)
    if opening is None or opening[0].endswith(":"):  # 送到这里: leads to an address
        return None
    start, end = opening.start(1 if opening[1] else 2), opening.end()
    is_known = any(other.label == "other" and other.end >= end for other in tagged.within(start, end))
    return None if is_known or not _can_be_note(tagged, start, end) else tagged.element((start, end, "other"), _GUESS)


def _can_be_note(tagged: Tagged, start: int, end: int) -> bool:
    return not any(
        element.label in _OF_AN_ADDRESS or element.end > end or (element.label == "name" and element.confidence > 0.5)
        for element in tagged.within(start, end)
    )
