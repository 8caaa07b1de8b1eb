"""The file formats, and the suffixes that name them."""

from pathlib import Path

INPUT_FORMATS = ("csv", "tsv", "xlsx", "jsonl", "lines")
OUTPUT_FORMATS = ("csv", "tsv", "xlsx", "jsonl", "html")

_OTHER_SUFFIXES = {"ndjson": "jsonl", "json": "jsonl", "htm": "html"}


def format_of(path: str, formats: tuple[str, ...]) -> str | None:
    suffix = Path(path).suffix[1:].lower()
    name = _OTHER_SUFFIXES.get(suffix, suffix)
    return name if name in formats else None
