"""A linear-chain CRF over BIOES tags, in which illegal transitions do not exist (Lafferty et al., 2001).

With L labels a character has 4L + 1 tags: L each of B, I, E and S, then O. O counts as the S tag of one more label, L.
Inside an element the label cannot change, so `transitions[a, b]` only scores an element of label b after one of label
a. The two ends of a text count as O.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from . import crf_kernels
from .kernels import Floats, Ints

BEGIN, INSIDE, END, SINGLE = range(4)
FORBIDDEN = np.float32(-1e4)  # added to a tag's score to rule it out


def tag_count(labels: int) -> int:
    return 4 * labels + 1


def span_tags(length: int, label: int, labels: int) -> Sequence[int]:
    """The tags of one element."""
    kinds = [SINGLE] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), END]
    return [kind * labels + label for kind in kinds]


class Lattice(NamedTuple):
    """The scores of all paths through a batch of texts, or their gradient."""

    scores: Floats  # (characters, 4L + 1)
    lengths: Ints  # (texts,)
    transitions: Floats  # (L + 1, L + 1)

    def best_spans(self) -> tuple[Ints, Floats]:
        """Start, end and label (3, elements) on the best paths, counted over the batch, and each one's probability."""
        return crf_kernels.decode(*self)

    def expectations(self) -> tuple[float, Floats, Floats]:
        """The log of the partition function, summed over the texts; each tag's probability; the transitions' counts."""
        return crf_kernels.expectations(*self)

    def loss(self, allowed: Floats) -> tuple[float, "Lattice"]:
        """The negative log-probability of all paths that keep to the `allowed` tags, and its gradient.

        `allowed` holds 0 or FORBIDDEN for each score. It may leave one path open, or several where labels are unknown.
        """
        log_all, tags, transitions = self.expectations()
        log_right, right_tags, right_transitions = self._replace(scores=self.scores + allowed).expectations()
        return log_all - log_right, Lattice(tags - right_tags, self.lengths, transitions - right_transitions)


def crf(learn_transitions: bool) -> Model[Ragged, Lattice]:
    """Tag scores to a `Lattice`. Without learned transitions, a step is linear in the number of tags."""
    attrs = {"learn_transitions": learn_transitions}
    return Model("crf", _forward, init=_initialize, dims={"nI": None}, params={"T": None}, attrs=attrs)


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    model.set_param("T", np.zeros((model.get_dim("nI") // 4 + 1,) * 2, np.float32))


def _forward(model: Model, scores: Ragged, is_train: bool) -> tuple[Lattice, Callable]:
    def backprop(gradient: Lattice) -> Ragged:
        if model.attrs["learn_transitions"]:
            model.inc_grad("T", gradient.transitions)
        return Ragged(gradient.scores, gradient.lengths)

    return Lattice(scores.data, scores.lengths, model.get_param("T")), backprop
