"""The two stages of parsing, which `Parser` and the spaCy pipes share: text to elements, and elements to an address."""

from collections.abc import Sequence

from .address import Address
from .contacts.fields import check_contacts, read_contacts
from .divisions.resolver import Resolver, Scope
from .elements import Element, Tagger


def find_elements(tagger: Tagger, texts: Sequence[str]) -> list[list[Element]]:
    return list(map(check_contacts, texts, tagger.tag(texts)))


def describe(
    text: str, elements: list[Element], group: list[Element], resolver: Resolver, scope: Scope | None
) -> Address:
    """An `Address` that lists `elements`, and whose fields describe the one address in `group`."""
    return tuple.__new__(Address, (text, elements, *resolver.resolve(text, group, scope), *read_contacts(text, group)))
