"""Opening text files as people save them, and writing files that are whole or absent."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "big5hkscs", "utf-16", "utf-16-le", "utf-16-be"]
_SAMPLE_BYTES = 1 << 20


@contextmanager
def open_text(source: str | Path | BinaryIO) -> Iterator[TextIO]:
    """Read a path or a seekable stream in UTF-8, GBK, Big5 or UTF-16, with line ends as they stand."""
    with open(source, "rb") if isinstance(source, str | Path) else source as stream:
        head = stream.read(_SAMPLE_BYTES)
        found = chardet.detect(head, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
        stream.seek(0)
        try:
            yield io.TextIOWrapper(stream, found["encoding"], newline="")
        except UnicodeDecodeError as error:
            name = source if isinstance(source, str | Path) else "The input"
            raise ValueError(f"{name} is not {error.encoding} text throughout. Save it again as UTF-8.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` if the block succeeds, and is removed if not."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield temporary
        os.replace(temporary, path)
    except OSError as error:
        if str(error.filename) == str(temporary):  # a name that the user never gave
            error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)
