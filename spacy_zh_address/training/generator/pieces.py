"""A labelled text as a list of pieces, which can be edited without minding offsets."""

from collections.abc import Sequence

from ..sample import Sample

Piece = tuple[str, str]  # text, label
PLAIN = ""  # the label of text that has none
SEPARATORS = " \t\r\n,，、;；.。-_/|＞()（）"


def to_pieces(sample: Sample) -> list[Piece]:
    text, position, pieces = sample.text, 0, []
    for start, end, label in sample.spans:
        if position < start:
            pieces.append((text[position:start], PLAIN))
        pieces.append((text[start:end], label))
        position = end
    if position < len(text):
        pieces.append((text[position:], PLAIN))
    return pieces


def to_sample(pieces: Sequence[Piece], open_labels: Sequence[str] = ()) -> Sample:
    spans, start = [], 0
    for text, label in pieces:
        end = start + len(text)
        if label:
            spans.append((start, end, label))
        start = end
    return Sample("".join([text for text, _ in pieces]), spans, open_labels)


def still_open(address: Sample, pieces: Sequence[Piece]) -> Sequence[str]:
    """The open labels of a longer text that holds these pieces of the address.

    They stay open only if the address has unlabelled words that could hide one. Otherwise every label in the
    longer text is known, and it can teach that its own unlabelled words are no name and no note.
    """
    if address.open_labels and any(not label and text.strip(SEPARATORS) for text, label in pieces):
        return address.open_labels
    return ()
