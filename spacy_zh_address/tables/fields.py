"""The one flat schema. Every value is a string or `None`."""

import json
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..address import Address

DEFAULT_FIELDS = ("province", "city", "district", "town", "code", "status", "rest", "name", "phone")
_ATTRIBUTES = (
    "province", "city", "district", "town", "province_code", "city_code", "district_code", "town_code", "code",
    "status", "rest", "standard", "name", "phone", "postcode", "idcard", "note",
)  # fmt: skip
_LABELS = (
    "devzone", "community", "village_group", "road", "roadno", "poi", "subpoi", "houseno", "cellno", "floorno",
    "roomno", "detail", "assist", "distance", "intersection",
)  # fmt: skip
_LISTS = ("candidates", "evidence", "elements")
ALL_FIELDS = (*_ATTRIBUTES, *_LABELS, "key", *_LISTS)

Values = tuple[str | None, ...]


def choose_fields(fields: str | Iterable[str] | None) -> tuple[str, ...]:
    """The default fields, "all", or the names in a list or in a string with commas."""
    if fields is None:
        return DEFAULT_FIELDS
    names = fields.replace("，", ",").replace(",", " ").split() if isinstance(fields, str) else list(fields)
    if names == ["all"]:
        return ALL_FIELDS
    unknown = [name for name in names if name not in ALL_FIELDS]
    if unknown or not names:
        problem = f"There is no field {unknown[0]!r}" if unknown else "No field was named"
        raise ValueError(f"{problem}. The fields are: {', '.join(ALL_FIELDS)}.")
    return tuple(dict.fromkeys(names))


def value_getter(fields: Sequence[str]) -> Callable[["Address"], Values]:
    """A function from an address to the values of `fields`."""
    if len(fields) > 1 and set(fields) <= set(_ATTRIBUTES):
        return attrgetter(*fields)
    wants_labels, wants_lists = not set(fields).isdisjoint(_LABELS), not set(fields).isdisjoint(_LISTS)

    def values(address: "Address") -> Values:
        found: dict[str, str | None] = _label_texts(address) if wants_labels else {}
        if wants_lists:
            plain = address.to_dict()
            found.update((name, json.dumps(plain[name], ensure_ascii=False)) for name in _LISTS if plain[name])
        if "key" in fields:
            found["key"] = address.key() or None
        return tuple(getattr(address, name) if name in _ATTRIBUTES else found.get(name) for name in fields)

    return values


def _label_texts(address: "Address") -> dict[str, str | None]:
    """The first address's elements by label, with a space between those that share one."""
    from ..grouping import split_addresses  # not at the top, since `--help` reads this module

    texts: dict[str, list[str]] = {}
    for group in split_addresses(address.text, address.elements)[:1]:
        for element in group:
            texts.setdefault(element.label, []).append(element.text)
    return {label: " ".join(parts) for label, parts in texts.items()}


def added_names(header: Sequence[str], fields: Sequence[str]) -> list[str]:
    """Names for our columns that differ from all the user's, in more than letter case."""
    taken = {name.strip().casefold() for name in header}
    names = []
    for name in fields:
        while name in taken:
            name = f"parsed_{name}"
        names.append(name)
    return names
