"""Addresses with their elements in colour, drawn by displaCy."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .address import Address

# One colour for each kind of element, from the region down to the door.
COLORS = {
    label: color
    for color, labels in {
        "#a9d1f7": "prov city district",
        "#b5e8e0": "devzone town community village_group",
        "#c5e8a5": "road roadno intersection",
        "#ffe28a": "poi subpoi",
        "#ffc49b": "houseno cellno floorno roomno detail",
        "#e2c6f5": "name phone postcode idcard",
        "#e0e0e0": "assist distance other",
    }.items()
    for label in labels.split()
}

PAGE_START = """<!DOCTYPE html>
<html lang="zh">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>zh-address</title>
<body style="font-family: system-ui, sans-serif; margin: 1.5em">
"""
PAGE_END = "</body>\n</html>\n"

_ELEMENT = (
    '<mark style="background: {bg}; color: #111; padding: .4em .5em; margin: 0 .15em; border-radius: .35em; '
    'display: inline-block; line-height: 1.2">{text}'
    '<b style="font-size: .7em; margin-left: .5em; user-select: none">{label}</b></mark>'
)
_FIGURE = (
    '<figure style="margin: 0 0 1.2em; overflow-wrap: anywhere">{elements}'
    '<figcaption style="font-size: .85em"><b style="color: {color}">{status}</b> {divisions}</figcaption></figure>\n'
)


class Html(str):
    """Markup, which a notebook draws."""

    def _repr_html_(self) -> str:
        return str(self)


def render(addresses: "str | Address | Iterable[str | Address]", *, page: bool = False) -> Html:
    """The elements, status and divisions of one address or many. A string is parsed first.

    `page` makes it a whole document, to save as a file.
    """
    from .address import Address
    from .parser import parse

    many = [addresses] if isinstance(addresses, str | Address) else addresses
    markup = figures(item if isinstance(item, Address) else parse(item) for item in many)
    markup = markup.encode(errors="backslashreplace").decode()  # a lone surrogate could be neither saved nor shown
    return Html(PAGE_START + markup + PAGE_END if page else markup)


def figures(addresses: Iterable["Address"]) -> str:
    from spacy.displacy import EntityRenderer

    renderer = EntityRenderer({"colors": COLORS, "template": _ELEMENT})
    parts = []
    for address in addresses:
        # displaCy escapes the text, but not the labels, which a user's own model may have named.
        spans = [{"label": escape(label), "start": start, "end": end} for label, start, end, *_ in address.elements]
        parts.append(
            _FIGURE.format(
                elements=renderer.render_ents(address.text, spans, None),
                color="#2b8a3e" if address.status == "ok" else "#d9480f",
                status=address.status,
                divisions=escape(describe_divisions(address)),
            )
        )
    return "".join(parts)


def describe_divisions(address: "Address") -> str:
    """The settled divisions and their code, or else the candidates."""
    levels = ("province", "city", "district", "town", "code")
    readings: Iterable[object] = address.candidates or [address]
    return " or ".join(" ".join(filter(None, (getattr(one, level) for level in levels))) for one in readings)
