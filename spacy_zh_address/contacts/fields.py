"""The contact fields of one address, read from its elements."""

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ..elements import NOT_PLACES, Element
from ..normalize import fold
from . import headings
from .checks import check_contacts
from .names import looks_like_name
from .numbers import EXTENSION_WORD, normal_phone

__all__ = ["Contacts", "check_contacts", "read_contacts"]

_LABEL = itemgetter(0)
_PARTY = re.compile(f"({headings.SENDER})|{headings.RECIPIENT}")
_AFTER_RECIPIENT = headings.ending(headings.RECIPIENT)
_AFTER_NAME = headings.ending(headings.NAME)
_AFTER_OTHER_NUMBER = headings.ending("传真|fax|(?<!/)微信号?|备用(?:电话|号码?)?")
_PARTY_REACH = 14
# Shops print a virtual number's extension after the name and after the address: 叶先生[1234].
_TAG = re.compile(r" ?\[(\d{4})\]")
_TAG_OF_CONTACT = re.compile(
    rf" ?[\[(]?(?:(?<=[\[(])|{EXTENSION_WORD})(\d{{4}})(?:[\])]|(?<![\[(]\d{{4}})(?![\d号栋室]))"
)
_TAG_REACH = 14
_NOTE_EDGES = " \t\r\n\u3000,，、;；.。:：!！-—_/|~～"
_BRACKETS = dict(zip("(（[【", ")）]】"))
_EMPTY_NOTES = frozenset(["无", "暂无", "没有", "空"])


class Contacts(NamedTuple):
    name: str | None = None
    phone: str | None = None
    postcode: str | None = None
    idcard: str | None = None
    note: str | None = None


NO_CONTACTS = Contacts()


def read_contacts(text: str, group: Sequence[Element]) -> Contacts:
    """One of each kind of contact, a recipient's before a sender's, and all the notes."""
    if NOT_PLACES.isdisjoint(map(_LABEL, group)):
        return NO_CONTACTS
    found: dict[str, list[Element]] = {label: [] for label in NOT_PLACES}
    for element in group:
        if element.label in found:
            found[element.label].append(element)
    names, phones = found["name"], found["phone"]
    if len(names) > 1 or len(phones) > 1:
        senders = _senders(text, group)
        names.sort(key=lambda name: (name in senders, -_weight(text, name, phones)))
        phones.sort(key=lambda phone: (phone in senders, _is_second_best(text, phone)))
    postcodes = (fold(element.text) for element in found["postcode"])
    notes = (_trim_note(element.text) for element in found["other"])
    return Contacts(
        names[0].text if names else None,
        _phone(text, phones[0], group) if phones else None,
        next((postcode for postcode in postcodes if postcode != "000000"), None),  # a shop's stand-in for none
        fold(found["idcard"][0].text).upper().replace(" ", "") if found["idcard"] else None,
        "，".join(note for note in notes if note and note not in _EMPTY_NOTES) or None,
    )


def _is_second_best(text: str, phone: Element) -> bool:
    """A fax or a chat account, a mobile with a digit too few, or a part of a longer number."""
    before = fold(text[max(phone.start - _PARTY_REACH, 0) : phone.start])
    is_mistyped = phone.text.isdigit() and phone.text[0] == "1" and len(phone.text) != 11
    runs_on = text[phone.end : phone.end + 6].isdigit() and not text[phone.end : phone.end + 11].isdigit()
    return is_mistyped or runs_on or _AFTER_OTHER_NUMBER.search(before) is not None


def _weight(text: str, name: Element, phones: Sequence[Element]) -> float:
    """How likely the name is the recipient's, beside a chat partner's or a shop's in the same message."""
    heading = fold(text[max(name.start - _PARTY_REACH, 0) : name.start])
    is_by_phone = any(max(phone.start - name.end, name.start - phone.end) <= 3 for phone in phones[:3])
    is_sure = name.confidence > 0.5
    headed = 4 if _AFTER_RECIPIENT.search(heading) else 2 if _AFTER_NAME.search(heading) else 0
    return headed + is_by_phone + looks_like_name(fold(name.text)) + 1.5 * is_sure


def _senders(text: str, group: Sequence[Element]) -> set[Element]:
    """The elements from a sender's heading up to a recipient's."""
    senders, is_sender, position = set(), False, 0
    for element in group:
        for party in _PARTY.finditer(fold(text[max(position, element.start - _PARTY_REACH) : element.start])):
            is_sender = party[1] is not None
        if is_sender:
            senders.add(element)
        position = element.end
    return senders


def _phone(text: str, phone: Element, group: Sequence[Element]) -> str:
    number = normal_phone(phone.text)
    if len(number) != 11 or number[0] != "1":
        return number
    for element in group:
        if text[element.end : element.end + 1] in " [【［(（分,，":
            pattern = _TAG_OF_CONTACT if element.label in ("name", "phone") else _TAG
            if tag := pattern.match(fold(text[element.end : element.end + _TAG_REACH])):
                return f"{number}-{tag[1]}"
    return number


def _trim_note(note: str) -> str:
    note = note.lstrip(_NOTE_EDGES)
    if closing := _BRACKETS.get(note[:1]):
        inside, _, after = note[1:].partition(closing)
        if not after.strip(_NOTE_EDGES):
            return inside.strip()
    return note
