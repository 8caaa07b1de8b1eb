"""The CCKS 2021 competition's test and submission files."""

from collections.abc import Iterable
from pathlib import Path

from ..address import Address
from ..elements import CCKS_LABELS
from ..files import open_text, replacing
from .schemes import spans_to_tags
from .scoring import element_spans


def read_test_file(path: Path) -> list[tuple[str, str]]:
    """The id and the text of each line."""
    rows = []
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            key, separator, text = line.rstrip("\r\n").partition("\x01")
            if separator:
                rows.append((key, text))
            elif line.strip():
                raise ValueError(f"{path}, line {number}: expected an id, the character \\x01 and an address.")
    return rows


def write_submission(path: Path, ids: Iterable[str], addresses: Iterable[Address]) -> None:
    """Id, text and BIOES tags, joined by tabs. Labels that the competition lacks become O."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8") as file:
        for key, address in zip(ids, addresses, strict=True):
            spans = [span for span in element_spans(address.elements) if span[2] in CCKS_LABELS]
            tags = " ".join(spans_to_tags(spans, len(address.text)))
            print(key, address.text.replace("\t", " "), tags, sep="\t", file=file)
