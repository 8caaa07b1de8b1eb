"""Resolved addresses on a Doc. It loads the parser, so the pipes import it only when they run."""

from collections.abc import Sequence
from itertools import repeat

from spacy.tokens import Doc, Span, SpanGroup

from ..address import Address
from ..divisions.resolver import Resolver
from ..elements import Tagger
from ..grouping import is_address, split_addresses
from ..stages import first_address, parse_texts
from .annotations import ADDRESS, ADDRESSES, Offsets, stored_elements, to_tokens


class AddressAnnotator:
    def __init__(self, resolver: Resolver, within: str | None) -> None:
        self.resolver, self.scope = resolver, resolver.scope(within)

    def parse(self, tagger: Tagger, texts: Sequence[str]) -> list[Address]:
        return parse_texts(tagger, self.resolver, texts, repeat(self.scope))

    def read(self, doc: Doc) -> Address:
        """From the elements that a tagging pipe has stored."""
        return first_address(doc.text, stored_elements(doc), self.resolver, self.scope)

    def annotate(self, doc: Doc, offsets: Offsets, first: Address) -> None:
        spans = []
        for index, group in enumerate(split_addresses(first.text, first.elements)):
            if is_address(group):
                code = (self.resolver.resolve(first.text, group, self.scope) if index else first).code
                spans.append(Span(doc, *to_tokens(offsets, group[0].start, group[-1].end), "address", kb_id=code or 0))
        doc.spans[ADDRESSES] = SpanGroup(doc, name=ADDRESSES, attrs={ADDRESS: first}, spans=spans)
