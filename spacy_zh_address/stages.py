"""The two stages of parsing, which `Parser` and the spaCy pipes share: text to elements, and elements to an address."""

from collections.abc import Iterable, Sequence
from itertools import repeat

from .address import Address
from .contacts.fields import check_contacts, read_contacts
from .divisions.resolver import Resolver, Scope
from .elements import Element, Tagger
from .grouping import split_addresses
from .normalize import INVISIBLE
from .usual import read_usual


def parse_texts(
    tagger: Tagger, resolver: Resolver, texts: Sequence[str], scopes: Iterable[Scope | None]
) -> list[Address]:
    """For each text, all its elements and its first address."""
    if INVISIBLE.search("".join(texts)):
        return list(map(first_address, texts, find_elements(tagger, texts), repeat(resolver), scopes))
    return [
        read_usual(text, elements, resolver, scope)
        or first_address(text, check_contacts(text, elements), resolver, scope)
        for text, elements, scope in zip(texts, tagger.tag(texts), scopes)
    ]


def find_elements(tagger: Tagger, texts: Sequence[str]) -> list[list[Element]]:
    if not INVISIBLE.search("".join(texts)):
        return list(map(check_contacts, texts, tagger.tag(texts)))
    # Pasted text holds characters that no reader sees, even inside a name or a number. The tagger must not either.
    return list(map(_with_invisible, texts, find_elements(tagger, [INVISIBLE.sub("", text) for text in texts])))


def _with_invisible(text: str, elements: list[Element]) -> list[Element]:
    """Elements of the visible text, moved to their places in the whole."""
    if not INVISIBLE.search(text):
        return elements
    places = [at for at, character in enumerate(text) if not INVISIBLE.match(character)]
    spans = ((label, places[start], places[end - 1] + 1, confidence) for label, start, end, _, confidence in elements)
    return [Element(label, start, end, text[start:end], confidence) for label, start, end, confidence in spans]


def first_address(text: str, elements: list[Element], resolver: Resolver, scope: Scope | None) -> Address:
    groups = split_addresses(text, elements)
    return describe(text, elements, groups[0] if groups else [], resolver, scope)


def describe(
    text: str, elements: list[Element], group: list[Element], resolver: Resolver, scope: Scope | None
) -> Address:
    """An `Address` that lists `elements`, and whose fields describe the one address in `group`."""
    return tuple.__new__(Address, (text, elements, *resolver.resolve(text, group, scope), *read_contacts(text, group)))
