"""The usual address: places from end to end, with the divisions first and from large to small.

Contacts, grouping and most of the resolver have nothing to do on it, and finding that out one by one would take as long
as the network does. This answers only where they would give the same.
"""

from .address import Address
from .contacts.checks import may_hold_contact
from .contacts.fields import NO_CONTACTS
from .divisions.resolver import Resolver, Scope
from .divisions.rewrite import Clue
from .elements import DETAIL_RANK, DIVISION_RANKS, NOT_PLACES, Element

_RANKS = DIVISION_RANKS | dict.fromkeys(NOT_PLACES, -1)


def read_usual(text: str, elements: list[Element], resolver: Resolver, scope: Scope | None) -> Address | None:
    """`elements` come straight from the tagger. None if the address is not of the usual kind."""
    divisions: tuple[Clue, ...] = ()
    position, previous = 0, -1
    for label, start, end, written, _ in elements:
        rank = _RANKS.get(label, DETAIL_RANK)
        if start != position:
            return None
        if rank != DETAIL_RANK:
            if rank <= previous:
                return None
            divisions += ((label, start, end, written),)
        position, previous = end, rank
    if position != len(text) or may_hold_contact(text):
        return None
    fields = resolver.resolve_usual(text, elements, divisions, scope)
    return tuple.__new__(Address, (text, elements) + fields + NO_CONTACTS)
