"""A labelled text, apart from any file format or tokenizer."""

from collections.abc import Sequence
from typing import NamedTuple

from ..elements import LabelledSpan


class Sample(NamedTuple):
    text: str
    spans: Sequence[LabelledSpan]  # in order, without overlaps
    # Labels that the source never uses. Its unlabelled characters may hold them, and they are not scored.
    open_labels: Sequence[str] = ()
