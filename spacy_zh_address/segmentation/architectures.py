"""The segmenters that configs name.

Each is a Thinc model from a `Batch` to its `Cuts`. Its backward callback takes the right cuts in place of a gradient,
and returns the loss. It keeps its settings, so that a saved segmenter loads without a config.
"""

from collections.abc import Callable
from typing import Any

from thinc.api import Model, NumpyOps

from .blocks import block_segmenter
from .matching import matching_segmenter
from .tagging import window_segmenter
from .transition import transition_segmenter

_BUILDERS: dict[str, Callable[..., Model]] = {
    builder.__name__: builder
    for builder in (matching_segmenter, block_segmenter, window_segmenter, transition_segmenter)
}


def build(name: str, **settings: Any) -> Model:
    model = _BUILDERS[name](**settings)
    model.attrs["settings"] = settings
    for node in model.walk():
        node.ops = NumpyOps()  # our kernels read NumPy arrays, even in a pipeline that is on a GPU
    return model


def build_matching_segmenter() -> Model:
    """Forward maximum matching over the words of the training corpus."""
    return build("matching_segmenter")


def build_block_segmenter(hidden: int) -> Model:
    """The back-propagation network, with one layer of `hidden` logistic units."""
    return build("block_segmenter", hidden=hidden)


def build_window_segmenter(width: int, hidden: int, bigram_bits: int, text_dropout: float) -> Model:
    """Embeddings of `width`, with `2 ** bigram_bits` rows for bigrams, under a window layer of `hidden`."""
    return build("window_segmenter", **locals())


def build_transition_segmenter(
    width: int, hidden: int, bigram_bits: int, text_dropout: float, word_bits: int, state_width: int, beam_size: int
) -> Model:
    """The window encoder, `2 ** word_bits` word embeddings, and word, partial-word and state layers."""
    return build("transition_segmenter", **locals())
