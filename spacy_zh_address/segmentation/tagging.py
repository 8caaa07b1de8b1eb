"""The window-only segmenter: four tag scores for each character, and the best legal path through them.

A tag is `2 * starts + ends`: 0 inside a word, 1 at its end, 2 at its start, and 3 for a word of one character.
"""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from ..models.kernels import Floats, exp, kernel
from .batches import CUT, JOIN, Batch, Cuts
from .encoder import initialize_parts, window_encoder

TAGS = 4
_IMPOSSIBLE = np.float32(-1e9)
_SMOOTHING = np.float32(0.04)  # corpora cut the same word in different ways


def window_segmenter(width: int, hidden: int, bigram_bits: int, text_dropout: float) -> Model[Batch, Cuts]:
    encoder = window_encoder(width, hidden, TAGS, bigram_bits, text_dropout)
    return Model(
        "window_segmenter",
        _forward,
        init=initialize_parts,
        layers=[encoder],
        refs={"encoder": encoder},
    )


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Cuts, Callable]:
    (embeddings, scores), backprop = model.layers[0](batch, is_train)

    def learn(right: Cuts) -> float:
        loss, gradient = tag_loss(scores, right)
        backprop((np.zeros_like(embeddings), gradient))
        return loss

    return _best_path(scores, batch.fixed), learn


@kernel
def tag_loss(scores: Floats, right: Cuts) -> tuple[float, Floats]:
    """Cross-entropy over the first four columns, and its gradient. Where `right` is OPEN, either choice is right."""
    loss, gradient = 0.0, np.zeros_like(scores)
    allowed = np.empty(TAGS, np.float32)
    for t in range(len(scores)):
        starts, ends = right[t], right[t + 1] if t + 1 < len(right) else CUT
        highest = max(scores[t, 0], scores[t, 1], scores[t, 2], scores[t, 3])
        total, allowed_total = np.float32(0), np.float32(0)
        for tag in range(TAGS):
            gradient[t, tag] = exp(scores[t, tag] - highest)
            allowed[tag] = gradient[t, tag] * (starts != 1 - tag // 2 and ends != 1 - tag % 2)
            total, allowed_total = total + gradient[t, tag], allowed_total + allowed[tag]
        loss -= np.log(allowed_total / total)
        smoothing = _SMOOTHING * (min(starts, ends) >= JOIN)
        for tag in range(TAGS):
            gradient[t, tag] = gradient[t, tag] / total - (1 - smoothing) * allowed[tag] / allowed_total
            gradient[t, tag] -= smoothing / TAGS
    return loss, gradient


@kernel
def _best_path(scores: Floats, fixed: Cuts) -> Cuts:
    """Viterbi's algorithm. It tracks only the lead of a cut over a join, so a text starts afresh at its fixed cut."""
    came_from_cut = np.empty((len(fixed), 2), np.int8)
    lead = np.float32(0)
    for t in range(len(fixed)):
        joined, cut = np.float32(0), lead
        if fixed[t] == CUT:
            joined, cut = _IMPOSSIBLE, np.float32(0)
        elif fixed[t] == JOIN:
            cut = _IMPOSSIBLE
        came_from_cut[t, JOIN] = cut + scores[t, 2] > joined + scores[t, 0]
        came_from_cut[t, CUT] = cut + scores[t, 3] > joined + scores[t, 1]
        lead = max(cut + scores[t, 3], joined + scores[t, 1]) - max(cut + scores[t, 2], joined + scores[t, 0])
    cuts, following = np.empty_like(fixed), CUT
    for t in range(len(fixed) - 1, -1, -1):
        cuts[t] = following = came_from_cut[t, following]
    return cuts
