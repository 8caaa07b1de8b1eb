"""Small Thinc layers over unpadded batches. A `Ragged` holds one row for each character of each text."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from thinc.api import Model, glorot_uniform_init
from thinc.types import Ragged

from .kernels import Floats, Ints, kernel
from .products import affine

Layer: TypeAlias = Model[Ragged, Ragged]
Forward = tuple[Ragged, Callable]


def embedding_sum(rows: int, width: int | None) -> Layer:
    """Table rows (n, features) to their sum (n, width). Dropout leaves out whole features.

    The table starts at zero, so that a feature never seen in training adds nothing and costs nothing on disk.
    """
    dims, attrs = {"nV": rows, "nO": width}, {"dropout_rate": 0.0}
    return Model("embedding_sum", _embed, init=_initialize_table, dims=dims, params={"E": None}, attrs=attrs)


def _initialize_table(model: Model, X: Any = None, Y: Any = None) -> None:
    model.set_param("E", np.zeros((model.get_dim("nV"), model.get_dim("nO")), np.float32))


def _embed(model: Model, features: Ragged, is_train: bool) -> Forward:
    table, rows = model.get_param("E"), features.data
    rate = model.attrs["dropout_rate"] if is_train else 0.0
    if rate:
        rows = np.where(np.random.random(rows.shape) < rate, np.int32(-1), rows)

    def backprop(d_sums: Ragged) -> None:
        if not model.has_grad("E"):
            model.set_grad("E", np.zeros_like(table))
        _scatter(model.get_grad("E"), rows, d_sums.data)

    return Ragged(sum_rows(table, rows), features.lengths), backprop


@kernel
def sum_rows(table: Floats, rows: Ints) -> Floats:
    sums = np.zeros((len(rows), table.shape[1]), np.float32)
    for t in range(len(rows)):
        for feature in range(rows.shape[1]):
            row = rows[t, feature]
            if row >= 0:
                for j in range(table.shape[1]):
                    sums[t, j] += table[row, j]
    return sums


@kernel
def _scatter(d_table: Floats, rows: Ints, d_sums: Floats) -> None:
    for t in range(len(rows)):
        for feature in range(rows.shape[1]):
            row = rows[t, feature]
            if row >= 0:
                for j in range(d_table.shape[1]):
                    d_table[row, j] += d_sums[t, j]


def dense(inputs: int | None, outputs: int | None, *, relu: bool = False) -> Layer:
    """(n, inputs) to (n, outputs)."""
    dims, params = {"nI": inputs, "nO": outputs}, {"W": None, "b": None}
    return Model("dense", _dense, init=_initialize_dense, dims=dims, params=params, attrs={"relu": relu})


def _initialize_dense(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = model.get_dim("nI"), model.get_dim("nO")
    model.set_param("W", np.ascontiguousarray(glorot_uniform_init(model.ops, shape), np.float32))
    model.set_param("b", np.full(shape[1], 0.01 * model.attrs["relu"], np.float32))  # keeps a ReLU alive on zeros


def _dense(model: Model, inputs: Ragged, is_train: bool) -> Forward:
    weights, x, relu = model.get_param("W"), inputs.data, model.attrs["relu"]
    y = affine(x, inputs.lengths, 0, weights, model.get_param("b"))
    if relu:
        np.maximum(y, 0, out=y)

    def backprop(d_outputs: Ragged) -> Ragged:
        d_y = d_outputs.data * (y > 0) if relu else d_outputs.data
        model.inc_grad("W", x.T @ d_y)
        model.inc_grad("b", d_y.sum(axis=0))
        return Ragged(d_y @ weights.T, inputs.lengths)

    return Ragged(y, inputs.lengths), backprop


def convolution(width: int) -> Layer:
    """A residual ReLU over each row and its two neighbours, with zeros past the ends of a text."""
    dims, params = {"nI": 3 * width, "nO": width}, {"W": None, "b": None}
    return Model("convolution", _convolution, init=_initialize_dense, dims=dims, params=params, attrs={"relu": True})


def _convolution(model: Model, inputs: Ragged, is_train: bool) -> Forward:
    weights, x, lengths = model.get_param("W"), inputs.data, inputs.lengths
    y = _convolve(x, lengths, weights, model.get_param("b"))

    def backprop(d_outputs: Ragged) -> Ragged:
        d_y = d_outputs.data * (y > x)
        model.inc_grad("W", model.ops.seq2col(x, 1, lengths=lengths).T @ d_y)
        model.inc_grad("b", d_y.sum(axis=0))
        return Ragged(d_outputs.data + model.ops.backprop_seq2col(d_y @ weights.T, 1, lengths=lengths), lengths)

    return Ragged(y, lengths), backprop


@kernel
def _convolve(x: Floats, lengths: Ints, weights: Floats, bias: Floats) -> Floats:
    y = affine(x, lengths, 1, weights, bias)
    inputs, outputs = x.ravel(), y.ravel()
    for i in range(len(outputs)):
        outputs[i] = inputs[i] + max(outputs[i], np.float32(0))
    return y


def window(reach: int = 1) -> Layer:
    """Each row beside its `reach` neighbours on either side, with zeros past the ends of a text."""
    return Model("window", _window, attrs={"reach": reach})


def _window(model: Model, inputs: Ragged, is_train: bool) -> Forward:
    reach, lengths = model.attrs["reach"], inputs.lengths

    def backprop(d_outputs: Ragged) -> Ragged:
        return Ragged(model.ops.backprop_seq2col(d_outputs.data, reach, lengths=lengths), lengths)

    return Ragged(model.ops.seq2col(inputs.data, reach, lengths=lengths), lengths), backprop
