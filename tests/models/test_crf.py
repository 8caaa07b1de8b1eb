"""The CRF against a sum and a maximum over every path."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address.models.crf import FORBIDDEN, Lattice, span_tags, tag_count

LABELS = 2


def readings(length, start=0):
    """Every way to cover the text with elements and with single characters outside them."""
    if start == length:
        yield []
    for end, label in itertools.product(range(start + 1, length + 1), range(LABELS + 1)):
        if label < LABELS or end == start + 1:
            yield from ([(start, end, label), *rest] for rest in readings(length, end))


def tags_of(reading):
    return [tag for start, end, label in reading for tag in span_tags(end - start, label, LABELS)]


def score(reading, scores, transitions):
    labels = [LABELS, *(label for _, _, label in reading), LABELS]
    return scores[range(len(scores)), tags_of(reading)].sum() + transitions[labels[:-1], labels[1:]].sum()


def random_lattice(seed, lengths, learned):
    rng = np.random.default_rng(seed)
    scores = rng.normal(0, 2, (sum(lengths), tag_count(LABELS))).astype(np.float32)
    transitions = rng.normal(0, 1, (LABELS + 1,) * 2).astype(np.float32) * learned
    return Lattice(scores, np.array(lengths, np.int32), transitions)


@given(st.integers(0, 10_000), st.integers(1, 5), st.booleans())
def test_decoder_and_probabilities_match_brute_force(seed, length, learned):
    lattice = random_lattice(seed, [length], learned)
    paths = list(readings(length))
    weights = np.exp([score(path, lattice.scores, lattice.transitions) for path in paths], dtype=np.float64)
    best = [span for span in paths[weights.argmax()] if span[2] < LABELS]
    spans, probabilities = lattice.best_spans()
    assert list(map(tuple, spans.T.tolist())) == best
    expected = [weights[[span in path for path in paths]].sum() / weights.sum() for span in best]
    assert probabilities == pytest.approx(expected, abs=1e-3)
    assert lattice.expectations()[0] == pytest.approx(np.log(weights.sum()), abs=1e-3)


def test_no_score_buys_an_illegal_path():
    scores = np.zeros((3, tag_count(LABELS)), np.float32)
    scores[:, LABELS] = 25  # I of the first label, everywhere
    spans, _ = Lattice(scores, np.array([3], np.int32), np.zeros((3, 3), np.float32)).best_spans()
    assert spans.T.tolist() == [[0, 3, 0]]


@pytest.mark.parametrize("part", ["scores", "transitions"])
def test_gradient_matches_finite_differences(part):
    lattice = random_lattice(1, [4, 1], learned=True)
    allowed = np.full_like(lattice.scores, FORBIDDEN)
    allowed[range(5), tags_of([(0, 2, 1), (2, 3, LABELS), (3, 4, 0), (4, 5, 1)])] = 0
    values, gradient = getattr(lattice, part), getattr(lattice.loss(allowed)[1], part)
    for index in np.ndindex(values.shape):
        losses = []
        for step in (0.02, -0.04):
            values[index] += step
            losses.append(lattice.loss(allowed)[0])
        values[index] += 0.02
        assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 0.04, abs=5e-3)
