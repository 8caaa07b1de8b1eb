"""Spans as IO, BIO or BIOES tags, and back."""

from collections.abc import Iterable, Sequence

from ..elements import LabelledSpan

SCHEMES = ("IO", "BIO", "BIOES")


def spans_to_tags(spans: Iterable[LabelledSpan], length: int, scheme: str = "BIOES") -> list[str]:
    """IO cannot separate two adjacent elements of one label: they come back as one."""
    if scheme not in SCHEMES:
        raise ValueError(f"Unknown tag scheme {scheme!r}. Choose one of {', '.join(SCHEMES)}.")
    tags = ["O"] * length
    for start, end, label in spans:
        kinds = "S" if end - start == 1 else "B" + "I" * (end - start - 2) + "E"
        if scheme != "BIOES":
            kinds = scheme[0] + "I" * (end - start - 1)
        tags[start:end] = (f"{kind}-{label}" for kind in kinds)
    return tags


def tags_to_spans(tags: Sequence[str]) -> list[LabelledSpan]:
    """Read any of the three schemes."""
    spans: list[LabelledSpan] = []
    running = None
    for index, tag in enumerate(tags):
        kind, label = tag[0], tag[2:]
        if kind in "IE" and label == running:
            spans[-1] = (spans[-1][0], index + 1, label)
        elif kind != "O":
            spans.append((index, index + 1, label))
        running = label if kind in "BI" else None
    return spans


def convert_tags(tags: Sequence[str], scheme: str) -> list[str]:
    return spans_to_tags(tags_to_spans(tags), len(tags), scheme)
