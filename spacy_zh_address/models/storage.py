"""Saved weights: a format version, a checksum, and compressed msgpack. Nothing is pickled."""

import struct
import zlib
from typing import Any

import srsly

FORMAT_VERSION = 1
_HEADER = struct.Struct("<8sH")
_MAGIC = b"zh-addr\0"


def pack(content: dict[str, Any], *, compress: bool = True) -> bytes:
    """`compress=False` is for a transformer's weights, which are large and barely shrink."""
    return _HEADER.pack(_MAGIC, FORMAT_VERSION) + zlib.compress(srsly.msgpack_dumps(content), 4 if compress else 0)


def unpack(data: bytes, what: str) -> dict[str, Any]:
    """`what` names the data in an error."""
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise ValueError(f"The saved {what} is damaged, or was not written by zh-address.")
    version = _HEADER.unpack_from(data)[1]
    if version != FORMAT_VERSION:
        raise ValueError(
            f"The saved {what} has format version {version}, and this release reads version {FORMAT_VERSION}. "
            "Upgrade zh-address."
        )
    try:
        return srsly.msgpack_loads(zlib.decompress(data[_HEADER.size :]))  # type: ignore[return-value]
    except (zlib.error, ValueError) as error:
        raise ValueError(f"The saved {what} is damaged ({error}). Copy or install it again.") from None
