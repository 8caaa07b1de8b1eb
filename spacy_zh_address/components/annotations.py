"""What the pipes put on a Doc.

Exact elements live in `doc.user_data`, as plain data that survives DocBin and multiprocessing. Entities and span groups
are their views in whole tokens.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, IDX, LENGTH
from spacy.tokens import Doc, Span, SpanGroup

from ..elements import Element, LabelledSpan

ELEMENTS = "zh_address.elements"
ADDRESSES = "addresses"
ADDRESS = "zh_address.address.v1"  # in that span group's attributes, which a DocBin keeps even without user data
INSIDE, OUTSIDE, BEGIN = 1, 2, 3  # spaCy's values of ENT_IOB


def stored_elements(doc: Doc) -> list[Element]:
    return [tuple.__new__(Element, fields) for fields in doc.user_data.get(ELEMENTS, ())]


def annotate(doc: Doc, elements: Sequence[Element], spans_key: str) -> None:
    """Store the elements; list them all in `doc.spans`; add as entities those that fit whole tokens and free ones."""
    doc.user_data[ELEMENTS] = list(map(tuple, elements))
    widened, exact = to_tokens(doc, [(start, end, label) for label, start, end, _, _ in elements])
    spans = [Span(doc, start, end, label) for start, end, label in widened]
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans)
    if len(exact) == len(spans) and not doc.has_annotation("ENT_IOB"):
        doc.set_ents(spans)
    else:
        write_entities(doc, exact)


def to_tokens(doc: Doc, spans: list[LabelledSpan]) -> tuple[list[LabelledSpan], list[LabelledSpan]]:
    """Character spans as token spans: all of them, widened to whole tokens, and those that needed no widening."""
    if not spans or (last := doc[-1]).idx + len(last) == len(doc):  # each token is one character
        return spans, spans
    starts, lengths = doc.to_array([IDX, LENGTH]).T.tolist()
    widened, exact = [], []
    for start, end, label in spans:
        first, stop = bisect_right(starts, start) - 1, bisect_left(starts, end)
        widened.append((first, stop, label))
        if starts[first] == start and starts[stop - 1] + lengths[stop - 1] == end:
            exact.append(widened[-1])
    return widened, exact


def write_entities(doc: Doc, spans: Iterable[LabelledSpan]) -> None:
    """Add token spans as entities, except where one stands already."""
    if not len(doc):
        return
    marks, types = doc.to_array([ENT_IOB, ENT_TYPE]).T.tolist()
    marks = [mark or OUTSIDE for mark in marks]
    add_string = doc.vocab.strings.add
    for start, end, label in spans:
        if not any(types[start:end]):
            marks[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
            types[start:end] = [add_string(label)] * (end - start)
    doc.from_array([ENT_IOB, ENT_TYPE], np.array([marks, types], np.uint64).T)
