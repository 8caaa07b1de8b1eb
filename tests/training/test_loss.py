import numpy as np
import pytest

from spacy_zh_address.elements import EXTRA_LABELS, LABELS
from spacy_zh_address.models.crf import Lattice, tag_count
from spacy_zh_address.training.loss import allowed_tags, tagging_loss
from spacy_zh_address.training.mending import mend
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.teacher_tags import compress


def test_a_certain_teacher_teaches_as_labels_do():
    labelled = Sample("杭州，甲路", [(0, 2, "city"), (3, 5, "road")])
    taught = Sample(labelled.text, [], teacher=compress(np.exp(allowed_tags([labelled], LABELS))))
    scores = np.random.default_rng(0).normal(size=(10, tag_count(len(LABELS)))).astype(np.float32)
    lattice = Lattice(scores, np.array([5, 5], np.int32), np.zeros((len(LABELS) + 1,) * 2, np.float32))
    loss, gradient = tagging_loss(lattice, [labelled, labelled], LABELS)
    for samples in ([taught, labelled], [taught, taught]):
        found, found_gradient = tagging_loss(lattice, samples, LABELS)
        assert found == pytest.approx(loss, abs=1e-3)
        assert np.allclose(found_gradient.scores, gradient.scores, atol=1e-4)


@pytest.mark.parametrize(("rest", "expected"), [("电联", {"name", "other"}), ("５０１室", set(EXTRA_LABELS))])
def test_unlabelled_words_may_be_a_note_but_no_room(rest, expected):
    allowed = allowed_tags([Sample("甲路" + rest, [(0, 2, "road")], EXTRA_LABELS)], LABELS)
    assert {LABELS[tag % len(LABELS)] for tag in np.flatnonzero(allowed[-1, :-1] == 0)} == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("0单元-十楼电联", [("cellno", "0单元"), ("floorno", "十楼"), ("other", "电联")]),
        ("对面", [("assist", "对面")]),
        ("_李某某", [("name", "李某某")]),
        ("中国东方", []),
    ],
)
def test_mending_labels_only_what_has_no_label(rest, expected):
    sample = mend(Sample("0楼" + rest, [(0, 2, "houseno")], EXTRA_LABELS))
    assert [(label, sample.text[start:end]) for start, end, label in sample.spans] == [("houseno", "0楼"), *expected]
    assert not sample.open_labels
