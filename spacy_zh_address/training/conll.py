"""CoNLL files: a character and its tag on each line, and a blank line between addresses."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..files import open_text
from .sample import Sample
from .schemes import spans_to_tags, tags_to_spans

# The character may itself be a space, which an editor may have trimmed away.
_LINE = re.compile(r"(.?)[ \t]+(?:O|([BIESM])[-_](\S+))\s*", re.IGNORECASE)


def read_conll(path: str | Path) -> list[Sample]:
    """Read IO, BIO or BIOES tags. A malformed line, or a tag that cannot follow the one before, is a ValueError."""
    blocks: list[list[tuple[int, str, str]]] = [[]]
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() or line.startswith("-DOCSTART-"):
                blocks.append([])
            elif found := _LINE.fullmatch(line):
                character, kind, label = found.groups()
                tag = f"{kind.upper().replace('M', 'I')}-{label}" if kind else "O"
                blocks[-1].append((number, character or " ", tag))
            else:
                raise ValueError(
                    f"{path}, line {number}: expected one character, a space and a tag such as B-road or O."
                )
    kinds = {tag[0] for block in blocks for _, _, tag in block}
    scheme = "BIOES" if kinds & {"E", "S"} else "BIO" if "B" in kinds else "IO"
    return [_to_sample(path, block, scheme) for block in blocks if block]


def _to_sample(path: str | Path, block: list[tuple[int, str, str]], scheme: str) -> Sample:
    numbers, characters, tags = zip(*block)
    spans = tags_to_spans(tags)
    for number, tag, expected in zip(numbers, tags, spans_to_tags(spans, len(tags), scheme)):
        if tag != expected:
            raise ValueError(f"{path}, line {number}: {tag} does not fit its neighbours in the {scheme} scheme.")
    return Sample("".join(characters), spans)


def write_conll(path: str | Path, samples: Iterable[Sample], scheme: str = "BIOES") -> None:
    """A line break inside a text is written as a space, which keeps the offsets."""
    blocks = []
    for sample in samples:
        tags = spans_to_tags(sample.spans, len(sample.text), scheme)
        blocks.append(
            "".join(f"{character} {tag}\n" for character, tag in zip(re.sub("[\r\n]", " ", sample.text), tags))
        )
    Path(path).write_text("\n".join(blocks), encoding="utf-8")
