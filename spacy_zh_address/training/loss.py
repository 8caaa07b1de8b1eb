"""The tagger's loss: the cross-entropy of whole paths, against labels or against a teacher's probabilities."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..models.crf import FORBIDDEN, Lattice, span_tags
from ..models.kernels import Floats
from ..normalize import mask
from .sample import Sample
from .teacher_tags import expand

_IN_WORDS = ("name", "other")  # the other open labels need a digit or a letter


def tagging_loss(lattice: Lattice, samples: Sequence[Sample], labels: Sequence[str]) -> tuple[float, Lattice]:
    """The mean loss of a sample, and its gradient. The lattice holds the samples' characters, end to end.

    A path's score is the sum of its tags', so a teacher's probability of each tag is all that is needed of its paths.
    It says nothing of transitions, which learn from the labelled samples alone.
    """
    taught = np.repeat([bool(sample.teacher) for sample in samples], [len(sample.text) for sample in samples])
    taught_windows = taught[lattice.lengths.cumsum() - 1]
    loss, d_scores, d_transitions = 0.0, np.empty_like(lattice.scores), np.zeros_like(lattice.transitions)
    if not taught.all():
        paths = Lattice(lattice.scores[~taught], lattice.lengths[~taught_windows], lattice.transitions)
        allowed = allowed_tags([sample for sample in samples if not sample.teacher], labels)
        loss, (d_scores[~taught], _, d_transitions) = paths.loss(allowed)
    if taught.any():
        paths = Lattice(lattice.scores[taught], lattice.lengths[taught_windows], lattice.transitions)
        log_sum, guesses, _ = paths.expectations()
        targets = expand(b"".join(sample.teacher for sample in samples), len(labels))
        loss += log_sum - float(np.vdot(targets, paths.scores))
        d_scores[taught] = guesses - targets
    share = np.float32(1 / len(samples))
    return loss / len(samples), Lattice(d_scores * share, lattice.lengths, d_transitions * share)


def allowed_tags(samples: Sequence[Sample], labels: Sequence[str]) -> Floats:
    """(characters, tags): 0 for each tag that a character may have, and FORBIDDEN for the rest."""
    count, index = len(labels), {label: number for number, label in enumerate(labels)}
    outside = 4 * count
    tags: list[int] = []
    open_cells: list[tuple[int, int]] = []
    for sample in samples:
        offset = len(tags)
        tags += [outside] * len(sample.text)
        for start, end, label in sample.spans:
            tags[offset + start : offset + end] = span_tags(end - start, index[label], count)
        for at, label in _open_places(sample) if sample.open_labels else ():
            open_cells += ((offset + at, kind * count + index[label]) for kind in range(4))
    allowed = np.full((len(tags), outside + 1), FORBIDDEN, np.float32)
    allowed[range(len(tags)), tags] = 0
    if open_cells:
        allowed[tuple(zip(*open_cells))] = 0
    return allowed


def _open_places(sample: Sample) -> Iterator[tuple[int, str]]:
    """Each unlabelled character, with each open label that it may have."""
    for start, end in sample.gaps():
        has_number = any(character in "0a" for character in mask(sample.text[start:end]))
        labels = [label for label in sample.open_labels if has_number or label in _IN_WORDS]
        yield from ((at, label) for at in range(start, end) if sample.text[at].isalnum() for label in labels)
