"""Forward maximum matching: the baseline segmenter, and the way that a user's words stay whole."""

from collections.abc import Callable, Iterable

import numpy as np
from thinc.api import Model

from ..models.gazetteer import Gazetteer, Slots, extend_hash, look_up
from ..models.kernels import Ints, kernel
from ..normalize import Codes, to_text
from .batches import CUT, JOIN, OPEN, Batch, Cuts, read_batch


def matching_segmenter() -> Model[Batch, Cuts]:
    """Its dictionary is the words of the corpus that it is initialised with. Updates teach it nothing more."""
    return Model("matching_segmenter", _forward, init=_initialize, attrs={"dictionary": Gazetteer({})})


def set_dictionary(model: Model, words: Iterable[str]) -> None:
    words = list(set(words))
    text, ends = to_text(read_batch(words).masked), np.cumsum([0, *map(len, words)]).tolist()
    model.attrs["dictionary"] = Gazetteer({text[start:end]: 1 for start, end in zip(ends, ends[1:]) if end > start})


def _initialize(model: Model, X: Batch | None = None, Y: Cuts | None = None) -> None:
    if X is not None and Y is not None:
        text, starts = to_text(X.written), np.flatnonzero(Y == CUT).tolist()
        set_dictionary(model, (text[start:end] for start, end in zip(starts, [*starts[1:], len(text)])))


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Cuts, Callable]:
    matched = keep_whole(batch.masked, batch.lengths, batch.fixed, model.attrs["dictionary"].slots)
    cuts = np.where(batch.fixed == OPEN, matched != JOIN, batch.fixed)
    return cuts, lambda right: float(np.count_nonzero((right != OPEN) & (cuts != right)))


@kernel
def keep_whole(codes: Codes, lengths: Ints, fixed: Cuts, words: Slots) -> Cuts:
    """`fixed`, with the longest word at each place made whole, from left to right. None starts or ends at a JOIN."""
    cuts, stop = fixed.copy(), 0
    for length in lengths:
        first, stop = stop, stop + length
        while first < stop:
            key, end = np.uint64(0), first
            for last in range(first, first if fixed[first] == JOIN else stop):
                key = extend_hash(key, codes[last])
                found = look_up(words, key)
                if found < 0:
                    break
                if found and (last + 1 == stop or fixed[last + 1] != JOIN):
                    end = last + 1
            if end > first:
                cuts[first:end] = JOIN
                cuts[first] = CUT
                cuts[end : end + 1] = CUT
            first = max(end, first + 1)
    return cuts
