import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import fix_random_seed
from thinc.types import Ragged

from spacy_zh_address.models.gazetteer import Gazetteer
from spacy_zh_address.models.layers import convolution, dense, embedding_sum
from spacy_zh_address.models.lstm import bilstm
from spacy_zh_address.models.products import affine
from spacy_zh_address.normalize import to_codes

LENGTHS = np.array([3, 1, 4], np.int32)
LAYERS = {"dense": lambda: dense(6, 5), "convolution": lambda: convolution(6), "bilstm": lambda: bilstm(6, 3)}


def normal(*shape):
    return np.random.normal(size=shape).astype(np.float32)


def numeric_gradient(values, loss, step=2e-2):
    """The step is large beside the rounding of `products`."""
    gradient = np.empty_like(values)
    for index in np.ndindex(values.shape):
        original = values[index]
        values[index] = original + step
        above = loss()
        values[index] = original - step
        gradient[index] = (above - loss()) / (2 * step)
        values[index] = original
    return gradient


@pytest.mark.parametrize("name", LAYERS)
def test_gradients(name):
    fix_random_seed(0)
    layer, inputs = LAYERS[name]().initialize(), Ragged(normal(8, 6), LENGTHS)
    outputs, backprop = layer.begin_update(inputs)
    direction = normal(*outputs.data.shape)
    d_inputs = backprop(Ragged(direction, LENGTHS))

    def loss():
        return (layer.predict(inputs).data * direction).sum(dtype=np.float64)

    assert d_inputs.data == pytest.approx(numeric_gradient(inputs.data, loss), abs=0.02)
    for parameter in layer.param_names:
        expected = numeric_gradient(layer.get_param(parameter), loss)
        assert layer.get_grad(parameter) == pytest.approx(expected, abs=0.02, rel=0.02)


def test_an_embedding_row_gets_the_gradient_of_each_use():
    layer = embedding_sum(3, 1).initialize()
    lengths = np.array([2], np.int32)
    _, backprop = layer.begin_update(Ragged(np.array([[0, 2], [2, 2]], np.int32), lengths))
    backprop(Ragged(np.array([[1], [10]], np.float32), lengths))
    assert layer.get_grad("E").ravel().tolist() == [1, 0, 21]


@pytest.mark.parametrize("name", LAYERS)
def test_a_text_does_not_see_its_batch(name):
    layer, x = LAYERS[name]().initialize(), normal(8, 6)
    alone = layer.predict(Ragged(x[4:].copy(), LENGTHS[2:]))
    assert np.array_equal(layer.predict(Ragged(x, LENGTHS)).data[4:], alone.data)


@given(
    st.lists(st.integers(0, 6), max_size=4),
    st.integers(0, 2),
    st.sampled_from([1, 2, 7, 64, 769]),
    st.integers(1, 120),
    st.sampled_from([0, 1e-3, 1, 1e4]),
)
def test_affine_is_a_matrix_product_over_windows(lengths, reach, inputs, outputs, size):
    x, weights, bias = normal(sum(lengths), inputs) * size, normal((2 * reach + 1) * inputs, outputs), normal(outputs)
    padded = [np.pad(text, [(reach, reach), (0, 0)]) for text in np.split(x, np.cumsum(lengths, dtype=int))]
    rows = [text[t : t + 2 * reach + 1].ravel() for text in padded for t in range(len(text) - 2 * reach)]
    expected = np.reshape(rows, (len(x), len(weights))) @ weights + bias
    found = affine(x, np.array(lengths, np.int32), reach, weights, bias)
    assert np.allclose(found, expected, atol=1e-6 + size * len(weights) * 1e-3)


def test_the_largest_sum_does_not_overflow():
    x, weights = np.full((1, 4000), -3, np.float32), np.full((4000, 2), 5, np.float32)
    assert affine(x, np.ones(1, np.int32), 0, weights, normal(2) * 0) == pytest.approx(x @ weights, rel=0.02)


def test_the_gazetteer_gives_the_longest_name_and_stops_at_the_end_of_a_text():
    gazetteer = Gazetteer({"杭州": 1, "杭州市": 2})
    starts = gazetteer.match(to_codes("杭州市杭州市"), np.array([5, 1], np.int32))[:, 0]
    assert starts.tolist() == [3 << 16 | 2, 0, 0, 2 << 16 | 1, 0, 0]
