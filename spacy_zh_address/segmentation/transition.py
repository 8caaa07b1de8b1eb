"""The transition-based segmenter of Yang, Zhang and Dong, "Neural Word Segmentation with Rich Pretraining" (2017).

A state is scored from the last two words, the partial word and the window on the next character. Beyond the paper,
an action also gets the window's own score for the tag that it settles. That score learns from every character, where
early updates learn only from errors, so training takes a few epochs.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from thinc.api import Model, glorot_uniform_init

from ..models.kernels import Floats, Ints
from . import beam
from .batches import CUT, OPEN, Batch, Cuts
from .encoder import Encoded, window_encoder
from .tagging import TAGS, tag_loss

_LENGTH_WIDTH = 16
_UNKNOWN = np.zeros(0, np.int8)


def transition_segmenter(
    width: int, hidden: int, bigram_bits: int, text_dropout: float, word_bits: int, state_width: int, beam_size: int
) -> Model[Batch, Cuts]:
    if not 1 <= beam_size <= 1024:
        raise ValueError(f"beam_size must be from 1 to 1024, not {beam_size}.")
    encoder = window_encoder(width, hidden, TAGS + state_width, bigram_bits, text_dropout)
    return Model(
        "transition_segmenter",
        _forward,
        init=partial(_initialize, width, state_width, word_bits),
        layers=[encoder],
        refs={"encoder": encoder},
        params=dict.fromkeys(beam.Weights._fields),
        attrs={"beam_size": beam_size, "dropout_rate": 0.0},
    )


def _initialize(width: int, state_width: int, word_bits: int, model: Any, X: Any = None, Y: Any = None) -> None:
    model.get_ref("encoder").initialize()
    model.set_param("words", np.zeros((1 << word_bits, width), np.float32))
    model.set_param("lengths", np.random.normal(0, 0.3, (beam.LENGTHS, _LENGTH_WIDTH)).astype(np.float32))
    layers = {
        "word": (2 * width, state_width),
        "partial": (3 * width + _LENGTH_WIDTH, state_width),
        "state": (2 * state_width, state_width),
        "action": (state_width, 2),
    }
    for name, shape in layers.items():
        weights = glorot_uniform_init(model.ops, shape) * (name != "action")  # at first, the tags decide
        model.set_param(f"{name}_weights", np.ascontiguousarray(weights, np.float32))
        model.set_param(f"{name}_bias", np.zeros(shape[1], np.float32))


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Cuts, Callable]:
    """In training the search needs the right path, so it waits for the callback, and the cuts returned are `fixed`."""
    encoded, backprop = model.layers[0](batch, is_train)
    weights = beam.Weights(*map(model.get_param, beam.Weights._fields))
    word_rows = np.arange(len(weights.words), dtype=np.int32)
    codes, lengths, size = batch.masked, batch.lengths, model.attrs["beam_size"]

    def learn(right: Cuts) -> float:
        if (right == OPEN).any():
            raise ValueError("The transition-based segmenter needs every word boundary of its training texts.")
        word_rows[np.random.random(len(word_rows)) < model.attrs["dropout_rate"]] = 0
        fixed = np.where(batch.fixed == right, right, np.int8(OPEN))  # a corpus may break the rules
        found, stopped = beam.search(codes, lengths, fixed, right, *encoded, weights, word_rows, size)
        states, actions = beam.differences(codes, lengths, right, found, stopped, word_rows)
        margin_loss, (d_embeddings, d_windows) = path_loss(model, weights, encoded, states, actions, lengths)
        loss, d_tags = tag_loss(encoded[1], right)
        backprop((d_embeddings, d_windows + d_tags))
        return loss + margin_loss

    if is_train:
        return batch.fixed, learn
    return beam.search(codes, lengths, batch.fixed, _UNKNOWN, *encoded, weights, word_rows, size)[0], learn


def path_loss(
    model: Any, weights: beam.Weights, encoded: Encoded, states: beam.States, actions: Ints, lengths: Ints
) -> tuple[float, Encoded]:
    """The lead of the paths found over the right ones. Adds its gradient to the model, and gives the encoder's."""
    embeddings, windows = encoded
    scores, words, partial_words, both, hidden = beam.score_states(
        states, embeddings, windows, weights, beam.pack_layers(weights)
    )
    at, first = states[:, beam.NEXT], states[:, beam.FIRST]
    signs = np.tile(np.array([1, -1], np.float32), len(states) // 2)

    def back(layer: str, inputs: Floats, d_outputs: Floats) -> Floats:
        model.inc_grad(f"{layer}_weights", inputs.T @ d_outputs)
        model.inc_grad(f"{layer}_bias", d_outputs.sum(axis=0))
        return d_outputs @ getattr(weights, f"{layer}_weights").T

    d_scores = np.eye(2, dtype=np.float32)[actions] * signs[:, None]
    d_hidden = back("action", hidden, d_scores) * (hidden > 0)
    d_from_words, d_from_partial = np.hsplit(back("state", both, d_hidden) * (both > 0), 2)
    d_second_last, d_last = np.hsplit(back("word", words, d_from_words), 2)
    width = embeddings.shape[1]
    edges = [width, 2 * width, 2 * width + _LENGTH_WIDTH]
    d_first, d_final, d_length, d_partial = np.hsplit(back("partial", partial_words, d_from_partial), edges)

    for name in ("words", "lengths"):
        if not model.has_grad(name):
            model.set_grad(name, np.zeros_like(model.get_param(name)))
    d_embeddings, d_windows = np.zeros_like(embeddings), np.zeros_like(windows)
    word_rows = states[:, beam.SECOND_LAST_WORD : beam.PARTIAL_WORD + 1].T.ravel()
    for table, rows, gradient in [
        (model.get_grad("words"), word_rows, np.vstack([d_second_last, d_last, d_partial])),
        (model.get_grad("lengths"), np.minimum(at - first, beam.LENGTHS) - 1, d_length),
        (d_embeddings, np.append(first, at - 1), np.vstack([d_first, d_final])),
        (d_windows, at, np.pad(d_hidden, [(0, 0), (TAGS, 0)])),
    ]:
        model.ops.scatter_add(table, rows.astype(np.int32), np.ascontiguousarray(gradient))

    # An action settles the tag of the character before it; a text's last action also settles its last character's.
    is_last = np.isin(at + 1, lengths.cumsum())
    tags = np.append(at - 1, at[is_last]), np.append(2 * (first == at - 1) + actions, 2 * actions[is_last] + CUT)
    tag_signs = np.append(signs, signs[is_last])
    np.add.at(d_windows, tags, tag_signs)
    return float((scores * d_scores).sum() + windows[tags] @ tag_signs), (d_embeddings, d_windows)
