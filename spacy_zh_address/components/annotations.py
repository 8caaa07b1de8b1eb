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

Offsets = tuple[list[int], list[int]]  # where each token starts, and where it ends


def stored_elements(doc: Doc) -> list[Element]:
    return [tuple.__new__(Element, fields) for fields in doc.user_data.get(ELEMENTS, ())]


def token_offsets(doc: Doc) -> Offsets:
    starts, lengths = doc.to_array([IDX, LENGTH]).T
    return starts.tolist(), (starts + lengths).tolist()


def to_tokens(offsets: Offsets, start: int, end: int) -> tuple[int, int]:
    """A stretch of characters, widened to whole tokens."""
    return bisect_right(offsets[0], start) - 1, bisect_left(offsets[0], end)


def annotate(doc: Doc, offsets: Offsets, elements: Sequence[Element], spans_key: str) -> None:
    """Store the elements; list them all in `doc.spans`; add as entities those that fit whole tokens and free ones."""
    doc.user_data[ELEMENTS] = list(map(tuple, elements))
    (starts, ends), spans, exact = offsets, [], []
    for label, start, end, _, _ in elements:
        first, stop = to_tokens(offsets, start, end)
        spans.append(Span(doc, first, stop, label))
        if starts[first] == start and ends[stop - 1] == end:
            exact.append((first, stop, label))
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans)
    if len(exact) == len(spans) and not doc.has_annotation(ENT_IOB):
        doc.set_ents(spans)
    else:
        write_entities(doc, exact)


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
