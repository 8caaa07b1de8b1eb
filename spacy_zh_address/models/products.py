"""Matrix products in 16-bit integers, which a processor multiplies faster than floats. They hold to three digits.

BLAS rounds a row differently in batches of different sizes, and starts threads. Here each text is scaled by itself and
the sums are exact, so its result never depends on its batch.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from .kernels import LEAST, Floats, Ints, from_rank, inline, kernel, larger

Shorts = NDArray[np.int16]

LARGEST_INPUT = np.float32(2**13)
_LARGEST_WEIGHT = np.float32(2**15 - 1)
_LARGEST_COLUMN = np.float32(2**17)  # of a column's magnitudes together, so that its sum fits in 32 bits
_TINY = np.float32(1e-20)
_ROWS, _COLUMNS = 4, 16  # a tile of sums, which fits in the vector registers


class Weights(NamedTuple):
    values: Ints  # (inputs / 2, columns), with two weights in each: one instruction multiplies a pair and adds it up
    step: np.float32  # what an integer of 1 stands for
    bias: Floats  # padded to whole tiles
    width: int


class Rows(NamedTuple):
    """Row i is read from `values[starts[i]:]`, so rows may overlap, as windows do."""

    values: Shorts
    starts: Ints
    steps: Floats


@inline
def to_short(value: Any) -> Any:
    return np.int16(np.int32(np.rint(value)))


@kernel
def pack(weights: Floats, bias: Floats) -> Weights:
    inputs, width = weights.shape
    tiles = -(-width // _COLUMNS)
    totals, rank = np.zeros(width, np.float32), larger(LEAST, _TINY)
    for i in range(inputs):
        for j in range(width):
            totals[j] += abs(weights[i, j])
        for j in range(width):
            rank = larger(rank, abs(weights[i, j]))
    step, padded_bias = from_rank(rank) / _LARGEST_WEIGHT, np.zeros(tiles * _COLUMNS, np.float32)
    for j in range(width):
        step = max(step, totals[j] / _LARGEST_COLUMN)
        padded_bias[j] = bias[j]
    values = np.zeros(((inputs + 1) // 2, tiles * _COLUMNS), np.int32)
    for pair in range(len(values)):
        second = min(2 * pair + 1, inputs - 1)  # an odd number of inputs ends with a weight of zero
        scale, second_scale = np.float32(1) / step, np.float32(second - 2 * pair) / step
        for j in range(width):
            low, high = to_short(weights[2 * pair, j] * scale), to_short(weights[second, j] * second_scale)
            values[pair, j] = low & 0xFFFF | high << 16
    return Weights(values, step, padded_bias, width)


@kernel
def windows(x: Floats, lengths: Ints, reach: int) -> Rows:
    """Each row of x between its `reach` neighbours on either side, with zeros past the ends of a text."""
    width, flat = x.shape[1], x.ravel()
    values = np.zeros((len(x) + reach * (len(lengths) + 1)) * width + 1, np.int16)
    starts, steps = np.empty(len(x), np.int32), np.empty(len(x), np.float32)
    stop = 0
    for text, length in enumerate(lengths):
        start, stop = stop, stop + length
        source, target = np.uint64(start * width), np.uint64((start + reach * (text + 1)) * width)
        rank = larger(LEAST, _TINY)
        for i in range(np.uint64(length * width)):
            rank = larger(rank, abs(flat[source + i]))
        largest = from_rank(rank)
        scale = LARGEST_INPUT / largest
        for i in range(np.uint64(length * width)):
            values[target + i] = to_short(flat[source + i] * scale)
        for t in range(start, stop):
            starts[t], steps[t] = (t + reach * text) * width, largest / LARGEST_INPUT
    return Rows(values, starts, steps)


@inline
def room_for(count: int, width: int) -> Floats:
    """A (count, width) array for `multiply`, which writes whole tiles and so runs past its end."""
    return np.empty((count + _ROWS) * width + _COLUMNS, np.float32)[: count * width].reshape(count, width)


@kernel
def multiply(rows: Rows, first: int, count: int, weights: Weights, out: Floats) -> None:
    """Write `rows[first : first + count] @ weights + bias` at the start of `out`, which comes from `room_for`."""
    (inputs, starts, steps), (values, step, bias, _) = rows, weights
    for i in range(0, count, _ROWS):
        # From right to left, since the last tile spills into the next row.
        for j in range(len(bias) - _COLUMNS, -1, -_COLUMNS):
            _tile(inputs, starts, steps, first + i, first + count - 1, values, step, bias, j, out, i)  # type: ignore[call-arg]


@inline
def product(rows: Rows, weights: Weights) -> Floats:
    out = room_for(len(rows.starts), weights.width)
    multiply(rows, 0, len(out), weights, out)
    return out


@kernel
def affine(x: Floats, lengths: Ints, reach: int, weights: Floats, bias: Floats) -> Floats:
    """`windows(x, lengths, reach) @ weights + bias`"""
    return product(windows(x, lengths, reach), pack(weights, bias))


@intrinsic
def _tile(_context, values, starts, steps, first, last, weights, step, bias, column, out, row):  # type: ignore[no-untyped-def]
    """One tile of a product. Its sums stay in vector registers, which Numba's loops cannot express."""
    arrays = values, starts, steps, weights, bias, out
    if any(array.layout != "C" for array in arrays):
        return None
    index = numba.intp
    return numba.void(values, starts, steps, index, index, weights, numba.float32, bias, index, out, index), _write_tile


def _write_tile(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    values, starts, steps, first, last, weights, step, bias, column, out, out_row = (
        context.make_array(kind)(context, builder, value) if isinstance(kind, numba.types.Array) else value
        for kind, value in zip(signature.args, arguments)
    )
    short, whole, real, index = ir.IntType(16), ir.IntType(32), ir.FloatType(), first.type

    def at(array: Any, offset: Any, kind: Any) -> Any:
        return builder.bitcast(builder.gep(array.data, [offset]), kind.as_pointer())

    def pick(vector: Any, lanes: Any) -> Any:
        return builder.shuffle_vector(vector, vector, ir.VectorType(whole, len(lanes))(list(lanes)))

    def spread(value: Any) -> Any:
        lane = builder.insert_element(ir.VectorType(value.type, _COLUMNS)(ir.Undefined), value, whole(0))
        return pick(lane, [0] * _COLUMNS)

    pairs, wide_pairs = ir.VectorType(short, 2 * _COLUMNS), ir.VectorType(whole, 2 * _COLUMNS)
    reals = ir.VectorType(real, _COLUMNS)
    rows = [builder.add(first, index(n)) for n in range(_ROWS)]
    rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in rows]
    offsets = [builder.sext(builder.load(at(starts, row, whole)), index) for row in rows]
    sums = [cgutils.alloca_once_value(builder, ir.VectorType(whole, _COLUMNS)(None)) for _ in rows]
    depth, across = (builder.extract_value(weights.shape, axis) for axis in (0, 1))
    with cgutils.for_range(builder, depth) as loop:
        place = builder.add(builder.mul(loop.index, across), column)
        weight = builder.sext(builder.load(at(weights, place, pairs), align=2), wide_pairs)
        for offset, total in zip(offsets, sums):
            pair = builder.load(at(values, builder.add(offset, builder.mul(loop.index, index(2))), whole), align=2)
            products = builder.mul(builder.sext(builder.bitcast(spread(pair), pairs), wide_pairs), weight)
            both = builder.add(*(pick(products, range(side, 2 * _COLUMNS, 2)) for side in (0, 1)))
            builder.store(builder.add(builder.load(total), both), total)
    base, width = builder.load(at(bias, column, reals), align=4), builder.extract_value(out.shape, 1)
    for n, (row, total) in enumerate(zip(rows, sums)):
        scale = spread(builder.fmul(builder.load(at(steps, row, real)), step))
        result = builder.fadd(builder.fmul(builder.sitofp(builder.load(total), reals), scale), base)
        place = builder.add(builder.mul(builder.add(out_row, index(n)), width), column)
        builder.store(result, at(out, place, reals), align=4)
