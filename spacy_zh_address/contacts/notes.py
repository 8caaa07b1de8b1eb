"""Rules for delivery notes, which the tagger tends to cut where they mention a place: 放|一楼|药店."""

import re
from collections.abc import Iterator

from ..elements import Element
from . import headings
from .spans import NOT_PLACES, Tagged

_LONGEST = 60
_GUESS = 0.8  # the confidence of a note that its first words show
_REST = rf"(?:(?!{headings.NAME}|{headings.ADDRESS}|{headings.SERIAL}|(?:{headings.PHONE}) ?[:\d])[^\n ,;。()\[\]|/]){{1,{_LONGEST}}}"
_OPENING = (
    r"放(?![射疗映]|[一-鿿]{1,2}[路街巷村])|请(?![寄发拨问核确查])|不要|不在家|没人|勿|别[放送打敲发用]|到了|送[到货上前]|"
    r"麻烦[放送]|[可直][以接]放|快递放|工作日|周末|节假日|务必|尽[量快][放送发派]|打不通|敲门"
)
_OPENS_NOTE = re.compile(rf" {{0,3}}(?:\n{{1,2}}|([,;。] ?))?((?={_OPENING}){_REST})")
_MORE = re.compile(rf"(?:{_REST})?(?:(?<![。!]),[一-鿿]{{2,20}}(?=[。!]?(?:\n|\Z)))?")
_HEADED = re.compile(
    rf"(?:{headings.NOTE}) ?[:\]] ?((?:(?! {{0,3}}(?:{headings.ANY.pattern}) ?:|[ ,][一-鿿]{{2,4}}:)[^\n\[;]){{1,{_LONGEST}}})"
)
_SOUNDS_LIKE_NOTE = re.compile("[放请送勿别不谢收取寄发打转到要付急联话]")
_OF_AN_ADDRESS = frozenset(["prov", "city", "district", "town", "road", "roadno", "phone", "idcard", "postcode"])


def correct_notes(tagged: Tagged) -> None:
    tagged.elements = [
        _checked(tagged, element) if element.label == "other" else element for element in tagged.elements
    ]
    tagged.overlay(_notes(tagged))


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


def _notes(tagged: Tagged) -> Iterator[Element]:
    folded = tagged.folded
    for match in _HEADED.finditer(folded):
        start, words = match.start(1), match[1].rstrip(" ,;。")
        if words.strip() == words != "" and _can_be_note(tagged, start, start + len(words)):
            yield tagged.element((start, start + len(words), "other"), 1.0)
    for element in tagged.elements:
        if element.label == "other":
            start, end, confidence = element.start, element.end, element.confidence
        elif opening := _OPENS_NOTE.match(folded, element.end):
            start, end, confidence = opening.start(1 if opening[1] else 2), opening.end(), _GUESS
            if any(other.label == "other" and other.end >= end for other in tagged.within(start, end)):
                continue
            if not _can_be_note(tagged, start, end) or folded[end - 1] == ":":  # 送到这里: leads to an address
                continue
        else:
            continue
        more = _MORE.match(folded, end)
        if more and folded[end - 1] not in ")]" and _can_be_note(tagged, end, more.end()):
            end = more.end()
        if (start, end) != (element.start, element.end):
            yield tagged.element((start, end, "other"), confidence)


def _can_be_note(tagged: Tagged, start: int, end: int) -> bool:
    return not any(
        element.label in _OF_AN_ADDRESS or element.end > end or (element.label == "name" and element.confidence > 0.5)
        for element in tagged.within(start, end)
    )
