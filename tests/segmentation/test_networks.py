from itertools import product

import numpy as np
import pytest

from spacy_zh_address.models.gazetteer import Gazetteer
from spacy_zh_address.segmentation import beam, pretraining
from spacy_zh_address.segmentation.architectures import build_window_segmenter
from spacy_zh_address.segmentation.batches import OPEN, cuts_of, read_batch
from spacy_zh_address.segmentation.dictionary import read_dictionary
from spacy_zh_address.segmentation.encoder import WINDOW
from spacy_zh_address.segmentation.features import PLAIN_COLUMNS, feature_rows
from spacy_zh_address.segmentation.tagging import tag_loss
from spacy_zh_address.segmentation.transition import path_loss

TEXTS = ["物理学起来很难", "", "他", "他从马上下来" * 12]


def weights_of(model):
    return beam.Weights(*map(model.get_param, beam.Weights._fields))


def lead(model, batch, encoded, found, right):
    """By how much one path outscores another, and the gradient of that."""
    rows = np.arange(len(model.get_param("words")), dtype=np.int32)
    pairs = beam.differences(batch.masked, batch.lengths, right, found, np.zeros(len(right), bool), rows)
    return path_loss(model, weights_of(model), encoded, *pairs, batch.lengths)


def test_the_fast_encoder_equals_its_layers(random_transition):
    encoder, batch = random_transition(1).get_ref("encoder"), read_batch(TEXTS)
    encoder.attrs["dictionary"] = Gazetteer({"物理": 900, "物理学": 700, "马上": 1000})
    for fast, layered in zip(encoder.predict(batch), encoder.begin_update(batch)[0]):
        assert np.allclose(fast, layered, atol=2e-3)


def test_the_window_decoder_finds_the_best_path():
    model, batch = build_window_segmenter(8, 16, 6, 0.0).initialize(), read_batch(["物理学起来很难"])
    table = model.get_ref("encoder").get_ref("embed").get_param("E")
    paths = [(1, *path, 1) for path in product([0, 1], repeat=6)]
    for seed in range(5):
        table[:] = np.random.default_rng(seed).normal(size=table.shape)
        scores = model.get_ref("encoder").predict(batch)[1]
        best = max(paths, key=lambda path: sum(scores[t, 2 * path[t] + path[t + 1]] for t in range(7)))  # noqa: B023
        assert tuple(model.predict(batch)) == best[:-1]


def test_a_beam_that_holds_every_path_finds_the_best(random_transition):
    model, batch = random_transition(64), read_batch(["物理学起来很难"])
    best, encoded = model.predict(batch), model.get_ref("encoder").predict(batch)
    leads = [lead(model, batch, encoded, np.int8([1, *path]), best)[0] for path in product([0, 1], repeat=6)]
    assert max(leads) == 0 and min(leads) < 0


def test_the_search_stops_early_where_the_right_path_leaves_the_beam(random_transition):
    model, batch = random_transition(1), read_batch(TEXTS)
    right = cuts_of(["物理", "学", "起来", "很", "难", "他", *["他", "从", "马", "上", "下来"] * 12])
    encoded, rows = model.get_ref("encoder").predict(batch), np.arange(64, dtype=np.int32)
    found, stopped = beam.search(batch.masked, batch.lengths, batch.fixed, right, *encoded, weights_of(model), rows, 1)
    assert stopped.any() and np.array_equal(stopped, found != right)


def test_the_path_gradient_matches_finite_differences(random_transition):
    model, batch, rng = random_transition(1), read_batch(["物理学起来很难", "他从马上"]), np.random.default_rng(1)
    encoded = model.get_ref("encoder").predict(batch)
    paths = (
        cuts_of(["物理学", "起来", "很难", "他", "从", "马上"]),
        cuts_of(["物理", "学", "起来", "很", "难", "他从马", "上"]),
    )
    d_encoded = lead(model, batch, encoded, *paths)[1]
    gradients = [model.get_grad(name).copy() for name in beam.Weights._fields]
    for array, gradient in zip([*weights_of(model), *encoded], [*gradients, *d_encoded]):
        # Small steps would drown in the rounding of the products, and so would a random direction's effect.
        step = (np.sign(gradient) + rng.normal(0, 0.5, array.shape)).astype(np.float32) * 2e-3
        array += step
        above = lead(model, batch, encoded, *paths)[0]
        array -= 2 * step
        below = lead(model, batch, encoded, *paths)[0]
        array += step
        assert (above - below) / 2 == pytest.approx((gradient * step).sum(), rel=0.05, abs=1e-4)


def test_an_open_gap_teaches_nothing():
    gradient = tag_loss(np.zeros((3, 4), np.float32), np.int8([1, OPEN, OPEN]))[1]
    assert np.allclose(gradient, [[0.25, 0.25, -0.25, -0.25], [0, 0, 0, 0], [0.25, -0.25, 0.25, -0.25]])


def test_pretraining_reads_the_encoders_windows_without_the_mark():
    task, plain = pretraining.punctuation_task(["你好", "他来了，我走了"]), read_batch(["他来了我走了"])
    rows = feature_rows(plain.masked, plain.kinds, plain.lengths, Gazetteer({}).slots, 8)[:, :PLAIN_COLUMNS]
    middles, skips, classes = task.draw(10)
    assert set(middles[classes == 1]) == {6} and not {0, 2, 5, 6} & set(middles[classes == 0])
    assert np.array_equal(pretraining.window_rows(task.text, middles[1:2], skips[1:2], 8), rows[1 : 1 + WINDOW])
    at_start = pretraining.window_rows(task.text, np.array([2]), np.array([0]), 8)
    assert (at_start[:2] == -1).all() and np.array_equal(at_start[2:], rows[:3])


def test_pretraining_mixes_instances_ten_to_one_and_learns(ambiguous):
    drawn = {}

    def counted(name, task):
        def draw(count):
            drawn[name] = count
            return task.draw(count)

        return task._replace(draw=draw)

    words, tags = pretraining.boundary_task(ambiguous), [[str(len(word)) for word in row] for row in ambiguous]
    tasks = {
        "punctuation": pretraining.punctuation_task(["他来了，我走了。你呢"]),
        "automatic": words,
        "heterogeneous": words,
        "pos": pretraining.boundary_task(ambiguous, tags),
    }
    encoder = build_window_segmenter(16, 32, 8, 0.0).initialize().get_ref("encoder")
    accuracies = pretraining.pretrain_encoder(encoder, {name: counted(name, tasks[name]) for name in tasks}, 180_000)
    assert list(drawn.values()) == [2000, 200, 200, 200] and min(accuracies.values()) > 0.8


def test_words_in_like_contexts_get_like_embeddings():
    np.random.seed(0)
    table, heads = np.zeros((1 << 16, 16), np.float32), [chr(ord("一") + number) for number in range(400)]
    sentences = [[f"{head}左", head + tail, f"{head}右"] for head in heads for tail in "果蕉"] * 60
    pretraining.pretrain_words(table, np.random.permutation(sentences).tolist())
    words = [head + tail for tail in "果蕉" for head in heads]
    first, second = np.split(table[beam.rows_of_words(read_batch(words).masked, cuts_of(words), len(table))], 2)
    assert np.mean((first @ second.T).argmax(axis=1) == np.arange(len(heads))) > 0.9


def test_a_dictionary_file_in_any_encoding(tmp_path):
    (tmp_path / "gbk").write_text("杭州 4096 ns\r\n\r\n臺灣 16 ns\r\n", encoding="gbk")
    dictionary = read_dictionary(tmp_path / "gbk")
    assert dictionary.names.split() == ["台湾", "杭州"] and (dictionary.values >> 6).tolist() == [8, 24]
    (tmp_path / "bad").write_text("杭州 1 ns\n台湾\n", encoding="utf-8")
    with pytest.raises(ValueError, match="line 2"):
        read_dictionary(tmp_path / "bad")
