"""A bidirectional LSTM over unpadded batches. Thinc's own reads padding, or has a wrong gradient on the CPU."""

from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from .kernels import Floats, Ints, affine, affine_row, exp, inline, kernel
from .layers import Forward, Layer

_ONE, _TWO = np.float32(1), np.float32(2)


def bilstm(inputs: int, hidden: int) -> Layer:
    """(n, inputs) to (n, 2 * hidden).

    The input gate is one minus the forget gate, as in Lample et al. (2016), which saves a quarter of the work. A
    direction's gates are stored as forget, output, candidate. All three are sigmoids, so that one vector loop computes
    them: the candidate's tanh is 2 * sigmoid - 1.
    """
    dims = {"nI": inputs, "nO": 2 * hidden}
    return Model("bilstm", _forward, init=_initialize, dims=dims, params={"W": None, "U": None, "b": None})


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    hidden = model.get_dim("nO") // 2
    for name, width in [("W", model.get_dim("nI")), ("U", hidden)]:
        model.set_param(name, np.random.normal(0, width**-0.5, (2, width, 3 * hidden)).astype(np.float32))
    model.set_param("b", np.zeros((2, 3 * hidden), np.float32))


def _forward(model: Model, inputs: Ragged, is_train: bool) -> Forward:
    x, lengths = inputs.data, inputs.lengths
    weights, recurrent, bias = model.get_param("W"), model.get_param("U"), model.get_param("b")
    outputs, states = _run(x, lengths, weights, recurrent, bias)

    def backprop(d_outputs: Ragged) -> Ragged:
        d_gates = [_unscan(d_outputs.data, lengths, recurrent[way], *states[way][:2], way) for way in (0, 1)]
        model.inc_grad("W", np.stack([x.T @ d for d in d_gates]))
        model.inc_grad("U", np.stack([state[2].T @ d for state, d in zip(states, d_gates)]))
        model.inc_grad("b", np.stack([d.sum(axis=0) for d in d_gates]))
        return Ragged(d_gates[0] @ weights[0].T + d_gates[1] @ weights[1].T, lengths)

    return Ragged(outputs, lengths), backprop


@inline
def _tanh(x: Any) -> Any:
    return _TWO / (_ONE + exp(-_TWO * x)) - _ONE


@kernel
def _run(x: Floats, lengths: Ints, weights: Floats, recurrent: Floats, bias: Floats) -> Any:
    outputs = np.empty((len(x), 2 * recurrent.shape[1]), np.float32)
    forward = _scan(affine(x, weights[0], bias[0]), lengths, recurrent[0], outputs, 0)
    backward = _scan(affine(x, weights[1], bias[1]), lengths, recurrent[1], outputs, 1)
    return outputs, (forward, backward)


@kernel
def _scan(gates: Floats, lengths: Ints, recurrent: Floats, outputs: Floats, backward: int) -> Any:
    """Run one direction into its half of `outputs`. Returns the gates, and the cell and state before each step."""
    hidden = np.uint64(len(recurrent))  # unsigned indices need no check for wrapping, so the loops vectorise
    output, candidate, half = hidden, hidden + hidden, hidden * np.uint64(backward)
    cells = np.empty((len(gates), len(recurrent)), np.float32)
    states = np.empty_like(cells)
    cell, state = np.empty(len(recurrent), np.float32), np.empty(len(recurrent), np.float32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        cell[:], state[:] = 0, 0
        for step in range(length):
            t = stop - 1 - step if backward else start + step
            for j in range(hidden):
                cells[t, j], states[t, j] = cell[j], state[j]
            affine_row(states, recurrent, gates, gates, t, t)
            for j in range(gates.shape[1]):
                gates[t, j] = _ONE / (_ONE + exp(-gates[t, j]))
            for j in range(hidden):
                new = _TWO * gates[t, candidate + j] - _ONE
                cell[j] = new + gates[t, j] * (cell[j] - new)
                state[j] = gates[t, output + j] * _tanh(cell[j])
            for j in range(hidden):
                outputs[t, half + j] = state[j]
    return gates, cells, states


@kernel
def _unscan(d_outputs: Floats, lengths: Ints, recurrent: Floats, gates: Floats, cells: Floats, backward: int) -> Floats:
    """The gradient of one direction's gates, before their sigmoid."""
    hidden = np.uint64(len(recurrent))
    output, candidate, half = hidden, hidden + hidden, hidden * np.uint64(backward)
    d_gates = np.empty_like(gates)
    d_cell, d_state = np.empty(len(recurrent), np.float32), np.empty(len(recurrent), np.float32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        d_cell[:], d_state[:] = 0, 0
        for step in range(length):
            t = start + step if backward else stop - 1 - step
            for j in range(hidden):
                new = _TWO * gates[t, candidate + j] - _ONE
                squashed = _tanh(new + gates[t, j] * (cells[t, j] - new))
                d_output = d_state[j] + d_outputs[t, half + j]
                d = d_cell[j] + d_output * gates[t, output + j] * (_ONE - squashed * squashed)
                d_gates[t, j] = d * (cells[t, j] - new)
                d_gates[t, output + j] = d_output * squashed
                d_gates[t, candidate + j] = d * (_ONE - gates[t, j]) * _TWO
                d_cell[j] = d * gates[t, j]
            for j in range(gates.shape[1]):
                d_gates[t, j] *= gates[t, j] * (_ONE - gates[t, j])
            for i in range(len(recurrent)):
                total = np.float32(0)
                for j in range(gates.shape[1]):
                    total += recurrent[i, j] * d_gates[t, j]
                d_state[i] = total
    return d_gates
