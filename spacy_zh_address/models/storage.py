"""Saved weights: a format version, a checksum, and compressed msgpack. Nothing is pickled."""

import struct
import zlib
from collections.abc import Iterable
from typing import Any

import srsly

FORMAT_VERSION = 1
_HEADER = struct.Struct("<8sH")
_MAGIC = b"zh-addr\0"


def pack(content: dict[str, Any], *, compress: bool = True) -> bytes:
    """`compress=False` is for a transformer's weights, which are large and barely shrink."""
    return _HEADER.pack(_MAGIC, FORMAT_VERSION) + zlib.compress(srsly.msgpack_dumps(content), 4 if compress else 0)


def unpack(data: bytes, what: str, keys: Iterable[str] = ()) -> dict[str, Any]:
    """`what` names the data in an error, and `keys` are what it must hold."""
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise ValueError(f"The saved {what} is damaged, or was not written by zh-address.")
    version = _HEADER.unpack_from(data)[1]
    if version != FORMAT_VERSION:
        raise ValueError(
            f"The saved {what} has format version {version}, and this release reads version {FORMAT_VERSION}. "
            "Upgrade zh-address."
        )
    try:
        content: Any = srsly.msgpack_loads(zlib.decompress(data[_HEADER.size :]))
    except (zlib.error, ValueError) as error:
        raise ValueError(f"The saved {what} is damaged ({error}). Copy or install it again.") from None
    if not all(key in content for key in keys):
        raise ValueError(f"The saved {what} is a component of another kind.")
    return content
