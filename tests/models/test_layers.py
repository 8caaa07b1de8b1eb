import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import fix_random_seed
from thinc.types import Ragged

from spacy_zh_address.models.gazetteer import Gazetteer
from spacy_zh_address.models.kernels import affine
from spacy_zh_address.models.layers import convolution, dense, embedding_sum
from spacy_zh_address.models.lstm import bilstm
from spacy_zh_address.normalize import to_codes

LENGTHS = np.array([3, 1, 4], np.int32)
LAYERS = {"dense": lambda: dense(6, 5), "convolution": lambda: convolution(6), "bilstm": lambda: bilstm(6, 3)}


def normal(*shape):
    return np.random.normal(size=shape).astype(np.float32)


def numeric_gradient(values, loss, step=1e-3):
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
        assert layer.get_grad(parameter) == pytest.approx(numeric_gradient(layer.get_param(parameter), loss), abs=0.02)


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


@given(st.integers(0, 14), st.integers(1, 9), st.integers(1, 220))
def test_affine_is_a_matrix_product(rows, inputs, outputs):
    x, weights, bias = normal(rows, inputs), normal(inputs, outputs), normal(outputs)
    assert affine(x, weights, bias) == pytest.approx(x @ weights + bias, abs=1e-4)


def test_the_gazetteer_gives_the_longest_name_and_stops_at_the_end_of_a_text():
    gazetteer = Gazetteer({"杭州": 1, "杭州市": 2})
    starts = gazetteer.match(to_codes("杭州市杭州市"), np.array([5, 1], np.int32))[:, 0]
    assert starts.tolist() == [3 << 16 | 2, 0, 0, 2 << 16 | 1, 0, 0]
