"""Resolved addresses on a Doc."""

from spacy.tokens import Doc, Span, SpanGroup

from ..divisions.resolver import Resolver
from ..elements import Element
from ..grouping import is_address, split_addresses
from ..stages import describe
from .annotations import ADDRESS, ADDRESSES, to_tokens


def annotate_addresses(doc: Doc, elements: list[Element], resolver: Resolver, within: str | None) -> None:
    text, scope = doc.text, resolver.scope(within)
    groups = split_addresses(text, elements)
    first = describe(text, elements, groups[0] if groups else [], resolver, scope)
    found = [
        (group[0].start, group[-1].end, (resolver.resolve(text, group, scope) if index else first).code or "")
        for index, group in enumerate(groups)
        if is_address(group)
    ]
    spans = [Span(doc, start, end, "address", kb_id=code) for start, end, code in to_tokens(doc, found)[0]]
    doc.spans[ADDRESSES] = SpanGroup(doc, name=ADDRESSES, attrs={ADDRESS: first}, spans=spans)
