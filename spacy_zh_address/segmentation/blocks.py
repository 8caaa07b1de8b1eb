"""The back-propagation network: a block of ten characters, as 160 bits, to ten outputs that mark where words start."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model, chain, sigmoid_activation, with_array
from thinc.types import Ragged

from ..models.layers import dense
from .batches import OPEN, Batch, Cuts
from .encoder import initialize_parts

BLOCK = 10
_BITS = 16


def block_segmenter(hidden: int) -> Model[Batch, Cuts]:
    first, second = dense(BLOCK * _BITS, hidden), dense(hidden, BLOCK)
    network: Model = chain(first, with_array(sigmoid_activation()), second, with_array(sigmoid_activation()))
    refs = {"hidden": first, "output": second}
    return Model("block_segmenter", _forward, init=initialize_parts, layers=[network], refs=refs)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Cuts, Callable]:
    blocks = -(-batch.lengths // BLOCK)  # each text starts a new one
    padding = BLOCK * blocks - batch.lengths
    places = np.arange(len(batch.written)) + np.repeat(padding.cumsum() - padding, batch.lengths)
    codes = np.zeros((blocks.sum(), BLOCK), "<u2")
    codes.ravel()[places] = batch.written
    bits = np.unpackbits(codes.view(np.uint8), axis=1).astype(np.float32)
    outputs, backprop = model.layers[0](Ragged(bits, blocks), is_train)
    starts = outputs.data.ravel()[places]

    def learn(right: Cuts) -> float:
        errors = np.zeros_like(outputs.data)
        errors.ravel()[places] = (starts - right) * (right != OPEN)
        backprop(Ragged(errors, outputs.lengths))
        return float((errors**2).sum())

    return np.where(batch.fixed == OPEN, starts > 0.5, batch.fixed), learn
