"""From characters to rows of an embedding table."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from ..normalize import Codes, mask
from .gazetteer import GOLDEN, Gazetteer, bucket, extend_hash
from .kernels import Ints, kernel

_UNUSED = 1 << 20  # pads a template to the longest one
_MATCH_BITS = 10


def division_gazetteer() -> Gazetteer:
    """The shipped division table's names. A model takes them when it is initialised, and keeps them for good."""
    from ..divisions.table import load_table

    return Gazetteer({mask(name): kinds for name, kinds in load_table().gazetteer().items()})


def hashed_features(templates: Sequence[Sequence[int]], bits: Sequence[int], gazetteer: bool) -> Model[Ragged, Ragged]:
    """Code points (n,) to table rows (n, features). The dimension `nV` is the number of rows.

    A template lists the offsets of the characters that it joins, and is hashed into `2 ** bits` rows of its own.
    `gazetteer` adds the division names that start at, end at and run through the character.
    """
    if len(templates) != len(bits):
        raise ValueError(f"Give one number of bits for each template: got {len(bits)} for {len(templates)}.")
    longest = max(map(len, templates))
    offsets = np.array([[*template, *[_UNUSED] * (longest - len(template))] for template in templates], np.int32)
    all_bits = np.array([*bits, *[_MATCH_BITS] * 3 * gazetteer], np.int32)
    return Model(
        "hashed_features",
        _forward,
        init=_take_gazetteer if gazetteer else None,
        dims={"nV": int((1 << all_bits).sum())},
        attrs={"offsets": offsets, "bits": all_bits, "gazetteer": Gazetteer({})},
    )


def _take_gazetteer(model: Model, X: Any = None, Y: Any = None) -> None:
    model.attrs["gazetteer"] = division_gazetteer()


def _forward(model: Model, characters: Ragged, is_train: bool) -> tuple[Ragged, Callable]:
    attrs, codes, lengths = model.attrs, characters.data.ravel(), characters.lengths
    rows = _hash_features(codes, lengths, attrs["offsets"], attrs["bits"], attrs["gazetteer"].match(codes, lengths))
    return Ragged(rows, lengths), lambda _: None


@kernel
def _hash_features(codes: Codes, lengths: Ints, offsets: Ints, bits: Ints, matches: Ints) -> Ints:
    rows = np.empty((len(codes), len(bits)), np.int32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        for t in range(start, stop):
            first_row = 0
            for feature in range(len(bits)):
                key = np.uint64(0)
                if feature < len(offsets):
                    for k in range(offsets.shape[1]):
                        at = t + offsets[feature, k]
                        if offsets[feature, k] != _UNUSED:
                            key = extend_hash(key, codes[at] if start <= at < stop else np.uint32(0))
                else:
                    key = extend_hash(GOLDEN, matches[t, feature - len(offsets)])
                    key = extend_hash(key, 0)  # the values differ in few bits, so mix them twice
                rows[t, feature] = first_row + bucket(key, bits[feature])
                first_row += 1 << bits[feature]
    return rows
