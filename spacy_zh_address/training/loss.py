"""The tagger's loss: on whole paths for labelled text, and on each character for a teacher's probabilities."""

from collections.abc import Sequence

import numpy as np

from ..models.crf import FORBIDDEN, Lattice, span_tags
from ..models.kernels import Floats
from .sample import Sample
from .teacher_tags import expand


def tagging_loss(lattice: Lattice, samples: Sequence[Sample], labels: Sequence[str]) -> tuple[float, Lattice]:
    """The mean loss of a sample, and its gradient. The lattice holds the samples' characters, end to end."""
    allowed = allowed_tags(samples, labels)
    taught = np.repeat([bool(sample.teacher) for sample in samples], [len(sample.text) for sample in samples])
    labelled_windows = lattice.lengths[~taught[lattice.lengths.cumsum() - 1]]
    loss, d_scores, d_transitions = 0.0, np.empty_like(lattice.scores), np.zeros_like(lattice.transitions)
    if len(labelled_windows):
        paths = Lattice(lattice.scores[~taught], labelled_windows, lattice.transitions)
        loss, (d_scores[~taught], _, d_transitions) = paths.loss(allowed[~taught])
    if taught.any():
        scores = lattice.scores[taught]
        guesses = np.exp(scores - scores.max(axis=1, keepdims=True))
        guesses /= guesses.sum(axis=1, keepdims=True)
        targets = expand(b"".join(sample.teacher for sample in samples), len(labels))
        loss -= float(np.log((guesses * targets).sum(axis=1) + 1e-9).sum())
        d_scores[taught] = guesses - targets
    share = np.float32(1 / len(samples))
    return loss / len(samples), Lattice(d_scores * share, lattice.lengths, d_transitions * share)


def allowed_tags(samples: Sequence[Sample], labels: Sequence[str]) -> Floats:
    """(characters, tags): 0 for each tag that a character may have, and FORBIDDEN for the rest."""
    count, index = len(labels), {label: number for number, label in enumerate(labels)}
    outside = 4 * count
    tags: list[int] = []
    open_cells: list[tuple[int, int]] = []
    for text, spans, open_labels, _ in samples:
        offset = len(tags)
        tags += [outside] * len(text)
        for start, end, label in spans:
            tags[offset + start : offset + end] = span_tags(end - start, index[label], count)
        if open_labels and outside in tags[offset:]:
            columns = [kind * count + index[label] for kind in range(4) for label in open_labels]
            rows = (row for row, character in enumerate(text, offset) if tags[row] == outside and character.isalnum())
            open_cells += ((row, column) for row in rows for column in columns)
    allowed = np.full((len(tags), outside + 1), FORBIDDEN, np.float32)
    allowed[range(len(tags)), tags] = 0
    if open_cells:
        allowed[tuple(zip(*open_cells))] = 0
    return allowed
