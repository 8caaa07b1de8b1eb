"""A labelled text, apart from any file format or tokenizer."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..elements import EXTRA_LABELS, LabelledSpan


class Sample(NamedTuple):
    text: str
    spans: Sequence[LabelledSpan]  # in order, without overlaps
    # Labels that the source never uses. Its unlabelled characters may hold them, and they are not scored.
    open_labels: Sequence[str] = ()
    # A teacher's best tags for each character, and their probabilities: see teacher_tags.py.
    teacher: bytes = b""

    def gaps(self) -> list[tuple[int, int]]:
        """The stretches that have no label."""
        edges = [0, *(edge for span in self.spans for edge in span[:2]), len(self.text)]
        return [(start, end) for start, end in zip(edges[::2], edges[1::2]) if start < end]


def unused_labels(samples: Iterable[Sample]) -> Sequence[str]:
    """A corpus that has none of our extra labels, as CCKS has none, says nothing about them."""
    used = any(label in EXTRA_LABELS for sample in samples for _, _, label in sample.spans)
    return () if used else EXTRA_LABELS


def text_hash(text: str) -> str:
    """Stands for a text in the committed label files, which hold no text."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12]
