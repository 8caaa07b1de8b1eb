"""A bidirectional LSTM over unpadded batches. Thinc's own reads padding, or has a wrong gradient on the CPU."""

from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from .kernels import Floats, Ints, exp, inline, kernel
from .layers import Forward, Layer
from .products import LARGEST_INPUT, Rows, multiply, pack, room_for, to_short, windows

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
    outputs, gates, cells, states = _run(x, lengths, (-lengths).argsort(), weights, recurrent, bias, is_train)

    def backprop(d_outputs: Ragged) -> Ragged:
        d_gates = [_unscan(d_outputs.data, lengths, recurrent[way], gates[way], cells[way], way) for way in (0, 1)]
        model.inc_grad("W", np.stack([x.T @ d for d in d_gates]))
        model.inc_grad("U", np.stack([state.T @ d for state, d in zip(states, d_gates)]))
        model.inc_grad("b", np.stack([d.sum(axis=0) for d in d_gates]))
        return Ragged(d_gates[0] @ weights[0].T + d_gates[1] @ weights[1].T, lengths)

    return Ragged(outputs, lengths), backprop


@inline
def _tanh(x: Any) -> Any:
    return _TWO / (_ONE + exp(-_TWO * x)) - _ONE


@kernel
def _run(
    x: Floats, lengths: Ints, order: Ints, weights: Floats, recurrent: Floats, bias: Floats, is_train: bool
) -> Any:
    """The outputs. In training, also each direction's gates, and its cell and state before each step."""
    hidden, kept = recurrent.shape[1], len(x) * is_train
    outputs, gates = np.empty((len(x), 2 * hidden), np.float32), np.empty((2, kept, 3 * hidden), np.float32)
    cells, states = np.empty((2, kept, hidden), np.float32), np.empty((2, kept, hidden), np.float32)
    inputs, no_bias = windows(x, lengths, 0), np.zeros(3 * hidden, np.float32)
    for way in range(2):
        layers = pack(weights[way], bias[way]), pack(recurrent[way], no_bias)
        _scan(inputs, lengths, order, layers, way, outputs, (gates[way], cells[way], states[way]))
    return outputs, gates, cells, states


@kernel
def _scan(inputs: Rows, lengths: Ints, order: Ints, layers: Any, backward: int, outputs: Floats, kept: Any) -> None:
    """Run one direction into its half of `outputs`.

    The texts take each step together, which makes the products large and the loops long. In `order` they stand from
    the longest down, so those that go on are always the first.
    """
    texts, size = len(lengths), outputs.shape[1] // 2
    hidden = np.uint64(size)  # unsigned indices need no check for wrapping, so the loops vectorise
    output, candidate, half = hidden, hidden + hidden, hidden * np.uint64(backward)
    places, ends = np.empty(texts, np.int32), lengths.cumsum()
    current = Rows(inputs.values, np.empty(texts, np.int32), np.empty(texts, np.float32))
    previous = Rows(np.zeros(texts * size + 1, np.int16), np.empty(texts, np.int32), np.empty(texts, np.float32))
    for k in range(texts):
        previous.starts[k], previous.steps[k] = k * size, _ONE / LARGEST_INPUT
    gates, recalled = room_for(texts, 3 * size), room_for(texts, 3 * size)
    cell, state = np.zeros((texts, size), np.float32), np.zeros((texts, size), np.float32)
    all_gates, all_recalled, all_states, shorts = gates.ravel(), recalled.ravel(), state.ravel(), previous.values
    kept_gates, kept_cells, kept_states = kept
    for step in range(lengths[order[0]] if texts else 0):
        while lengths[order[texts - 1]] <= step:
            texts -= 1
        for k in range(texts):
            places[k] = t = ends[order[k]] - (step + 1 if backward else lengths[order[k]] - step)
            current.starts[k], current.steps[k] = inputs.starts[t], inputs.steps[t]
        multiply(current, 0, texts, layers[0], gates)
        multiply(previous, 0, texts, layers[1], recalled)
        for i in range(texts * 3 * size):
            all_gates[i] = _ONE / (_ONE + exp(-all_gates[i] - all_recalled[i]))
        for k in range(texts if len(kept_gates) else 0):
            for j in range(gates.shape[1]):
                kept_gates[places[k], j] = gates[k, j]
            for j in range(hidden):
                kept_cells[places[k], j], kept_states[places[k], j] = cell[k, j], state[k, j]
        for k in range(texts):
            for j in range(hidden):
                new = _TWO * gates[k, candidate + j] - _ONE
                cell[k, j] = new + gates[k, j] * (cell[k, j] - new)
                state[k, j] = gates[k, output + j] * _tanh(cell[k, j])
        for k in range(texts):
            t = np.uint64(places[k])
            for j in range(hidden):
                outputs[t, half + j] = state[k, j]
        for i in range(texts * size):
            shorts[i] = to_short(all_states[i] * LARGEST_INPUT)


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
