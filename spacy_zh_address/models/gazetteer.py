"""A dictionary that Numba kernels can match against text."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from thinc.api import deserialize_attr, serialize_attr

from ..normalize import Codes, to_codes
from .kernels import Ints, inline, kernel

Slots = NDArray[np.uint64]

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_VALUE_MASK = np.uint64(0xFFFF)
_KEY_MASK = ~_VALUE_MASK
_SHIFT = np.uint64(32)


class Gazetteer:
    """Names, each with a value from 1 to 65,535. As a layer's attribute, it is saved with the weights."""

    def __init__(self, entries: Mapping[str, int]) -> None:
        names = sorted(entries)
        self._index("\n".join(names), np.array([entries[name] for name in names], np.uint16))

    def _index(self, names: str, values: NDArray[np.uint16]) -> None:
        self.names, self.values = names, values
        # An open-addressed table of every name and every prefix, so that a scan stops at the first miss.
        self.slots: Slots = np.zeros(1 << (len(names) + 1).bit_length(), np.uint64)
        if names:
            _fill(self.slots, to_codes(names + "\n"), values)

    def match(self, codes: Codes, lengths: Ints) -> Ints:
        """(n, 3): for each character, the longest name that starts at it, ends at it and runs through it.

        Each is given as `length << 16 | value`, or 0 where there is none.
        """
        return _match(self.slots, codes, lengths)


@serialize_attr.register(Gazetteer)
def _serialize(_: Any, gazetteer: Gazetteer, _name: str, _model: Any) -> bytes:
    return srsly.msgpack_dumps([gazetteer.names, gazetteer.values])


@deserialize_attr.register(Gazetteer)
def _deserialize(_: Any, data: bytes, _name: str, _model: Any) -> Gazetteer:
    gazetteer = Gazetteer.__new__(Gazetteer)
    names, values = srsly.msgpack_loads(data)
    gazetteer._index(names, values.copy())
    return gazetteer


@inline
def extend_hash(key: Any, code: Any) -> Any:
    """The hash of a string that is one character longer. The empty string's is 0."""
    return ((key ^ (key >> _SHIFT)) + np.uint64(code) + np.uint64(1)) * GOLDEN


@inline
def bucket(key: Any, bits: Any) -> Any:
    """A hash's row in a table of `2 ** bits`."""
    return np.int64(key >> np.uint64(64 - bits))


@inline
def _find_slot(slots: Slots, key: Any) -> Any:
    last = np.uint64(len(slots) - 1)
    slot = (key >> _SHIFT) & last
    while slots[slot] and (slots[slot] ^ key) & _KEY_MASK:
        slot = (slot + np.uint64(1)) & last
    return slot


@inline
def look_up(slots: Slots, key: Any) -> int:
    """The value of the name with this hash; 0 if it only begins a name, and -1 if it does not even that."""
    entry = slots[_find_slot(slots, key)]
    return np.int64(entry & _VALUE_MASK) if entry else -1  # type: ignore[return-value]


@kernel
def _fill(slots: Slots, codes: Codes, values: NDArray[np.uint16]) -> None:
    key, slot, name = np.uint64(0), np.uint64(0), 0
    for code in codes:
        if code == ord("\n"):
            slots[slot] |= np.uint64(values[name])
            key, name = np.uint64(0), name + 1
        else:
            key = extend_hash(key, code)
            slot = _find_slot(slots, key)
            slots[slot] |= key & _KEY_MASK


@kernel
def _match(slots: Slots, codes: Codes, lengths: Ints) -> Ints:
    found = np.zeros((len(codes), 3), np.int32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        for first in range(start, stop):
            key = np.uint64(0)
            for last in range(first, stop):
                key = extend_hash(key, codes[last])
                value = look_up(slots, key)
                if value < 0:
                    break
                if value:
                    value |= (last - first + 1) << 16
                    found[first, 0] = value
                    found[last, 1] = max(found[last, 1], value)
                    for inside in range(first + 1, last):
                        found[inside, 2] = max(found[inside, 2], value)
    return found
