"""The five-character window network that the neural segmenters share, and that pretraining trains."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Dropout, Model, chain
from thinc.types import Ragged

from ..models.gazetteer import Gazetteer
from ..models.kernels import Floats, Ints, kernel
from ..models.layers import dense, embedding_sum, sum_rows, window
from ..models.products import multiply, pack, room_for, windows
from .batches import Batch
from .features import BIGRAM, CHARACTER, feature_rows, table_rows

REACH = 2
WINDOW = 2 * REACH + 1
_BLOCK = 48  # windows that are in memory at once, outside training

Encoded = tuple[Floats, Floats]  # each character's embedding (n, width), and its window's outputs (n, outputs)


def window_encoder(width: int, hidden: int, outputs: int, bigram_bits: int, text_dropout: float) -> Model:
    """A `Batch` to `Encoded`. A character's embedding sums its own, its bigram's and those of its dictionary words."""
    refs: dict[str, Any] = {
        "embed": embedding_sum(table_rows(bigram_bits), width),
        "hidden": dense(WINDOW * width, hidden, relu=True),
        "output": dense(hidden, outputs),
    }
    return Model(
        "window_encoder",
        _forward,
        init=initialize_parts,
        layers=[chain(refs["embed"], Dropout()), chain(window(REACH), refs["hidden"], refs["output"])],
        refs=refs,
        attrs={"dictionary": Gazetteer({}), "bigram_bits": bigram_bits, "text_dropout": text_dropout},
    )


def initialize_parts(model: Model, X: Any = None, Y: Any = None) -> None:
    """Every width is known when a segmenter is built, so its named layers need no sample."""
    for name in model.ref_names:
        model.get_ref(name).initialize()


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Encoded, Callable]:
    attrs, lengths = model.attrs, batch.lengths
    rows = feature_rows(batch.masked, batch.kinds, lengths, attrs["dictionary"].slots, attrs["bigram_bits"])
    if not is_train:
        table, hidden, output = model.get_ref("embed").get_param("E"), model.get_ref("hidden"), model.get_ref("output")
        weights = hidden.get_param("W"), hidden.get_param("b"), output.get_param("W"), output.get_param("b")
        return _predict(rows, lengths, table, *weights), _no_backprop

    # Characters and bigrams alone could memorise a corpus, and leave the dictionary's features untrained.
    for column, rate in [(BIGRAM, attrs["text_dropout"]), (CHARACTER, attrs["text_dropout"] / 2)]:
        rows[np.random.random(len(rows)) < rate, column] = -1
    embeddings, backprop_embeddings = model.layers[0].begin_update(Ragged(rows, lengths))
    outputs, backprop_outputs = model.layers[1].begin_update(embeddings)

    def backprop(gradients: Encoded) -> None:
        d_embeddings = backprop_outputs(Ragged(gradients[1], lengths))
        d_embeddings.data += gradients[0]
        backprop_embeddings(d_embeddings)

    return (embeddings.data, outputs.data), backprop


def _no_backprop(_: Encoded) -> None:
    raise ValueError("Call begin_update, not predict, to train a segmenter.")


@kernel
def _predict(
    rows: Ints, lengths: Ints, table: Floats, weights: Floats, bias: Floats, last_weights: Floats, last_bias: Floats
) -> Encoded:
    """The layers in one call and in blocks: on one sentence, calling them costs more than their sums do."""
    embeddings, outputs = sum_rows(table, rows), np.empty((len(rows), len(last_bias)), np.float32)
    inputs, layer, hidden = windows(embeddings, lengths, REACH), pack(weights, bias), room_for(_BLOCK, len(bias))
    by_output = np.ascontiguousarray(last_weights.T)  # too few outputs to fill a vector register, so sum along these
    for first in range(0, len(rows), _BLOCK):
        size = min(_BLOCK, len(rows) - first)
        multiply(inputs, first, size, layer, hidden)
        for k in range(size):
            for output in range(len(last_bias)):
                total = last_bias[output]
                for j in range(hidden.shape[1]):
                    total += max(hidden[k, j], np.float32(0)) * by_output[output, j]
                outputs[first + k, output] = total
    return embeddings, outputs
