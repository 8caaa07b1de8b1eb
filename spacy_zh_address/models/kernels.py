"""Numba building blocks that the layers share."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

# "nnan" and "ninf" let maxima vectorise, so no kernel may rely on infinities.
_compile = partial(numba.njit, nogil=True, fastmath=True, error_model="numpy")
inline: Callable[[Callable[..., Any]], Any] = _compile(inline="always")


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the machine code for later processes."""
    try:
        return _compile(cache=True)(function)
    except RuntimeError:  # Numba found no writable folder: each process compiles for itself
        return _compile(function)


@intrinsic
def _float_from_bits(_context: Any, bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], ir.FloatType())

    return numba.float32(numba.int32), generate


_LOG2_E = np.float32(1 / math.log(2))
_C1, _C2, _C3, _C4, _C5 = (np.float32(math.log(2) ** n / math.factorial(n)) for n in range(1, 6))
_LIMIT, _ONE = np.float32(30), np.float32(1)


@inline
def exp(x: Any) -> Any:
    """e**x to five digits, for x clipped to ±30. Unlike the C library's, it vectorises."""
    power = min(max(x, -_LIMIT), _LIMIT) * _LOG2_E
    whole = np.rint(power)
    part = power - whole
    series = _ONE + part * (_C1 + part * (_C2 + part * (_C3 + part * (_C4 + part * _C5))))
    return series * _float_from_bits(np.int32(np.int32(whole) + np.int32(127)) << np.int32(23))  # type: ignore[call-arg]


def _tile(height: int, width: int) -> Any:
    """Code for `out[i:i+height, j:j+width] = base[k, j:j+width] + x[i:i+height] @ weights[:, j:j+width]`.

    The sums stay in vector registers, which Numba's loops cannot express. All four arrays are C-contiguous.
    """
    lanes = min(width, 16)
    vector = ir.VectorType(ir.FloatType(), lanes)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), lanes), [0] * lanes)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, weights, base, out = (
            context.make_array(kind)(context, builder, value) for kind, value in zip(signature.args[:4], arguments)
        )
        i, j, k = arguments[4:]

        def pointer(array: Any, row: Any, column: Any, kind: Any = vector) -> Any:
            offset = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
            return builder.bitcast(builder.gep(array.data, [offset]), kind.as_pointer())

        rows = [builder.add(i, i.type(n)) for n in range(height)]
        columns = [builder.add(j, j.type(n)) for n in range(0, width, lanes)]
        cells = [(row, column) for row in rows for column in columns]
        sums = [cgutils.alloca_once_value(builder, builder.load(pointer(base, k, at), align=4)) for _, at in cells]
        with cgutils.for_range(builder, builder.extract_value(x.shape, 1)) as loop:
            for (row, column), total in zip(cells, sums):
                weight = builder.load(pointer(weights, loop.index, column), align=4)
                value = builder.load(pointer(x, row, loop.index, ir.FloatType()))
                lane = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
                product = builder.fmul(builder.shuffle_vector(lane, lane, first_lane), weight, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        for (row, column), total in zip(cells, sums):
            builder.store(builder.load(total), pointer(out, row, column), align=4)

    @intrinsic
    def tile(_context: Any, x: Any, weights: Any, base: Any, out: Any, i: Any, j: Any, k: Any) -> Any:
        if any(array.layout != "C" or array.dtype != numba.float32 for array in (x, weights, base, out)):
            return None
        return numba.void(x, weights, base, out, numba.intp, numba.intp, numba.intp), generate

    return tile


_tile_6x16, _tile_6x1, _tile_1x96, _tile_1x16, _tile_1x1 = (
    _tile(*shape) for shape in [(6, 16), (6, 1), (1, 96), (1, 16), (1, 1)]
)


@inline
def affine_row(x: Floats, weights: Floats, base: Floats, out: Floats, row: int, base_row: int) -> None:
    """out[row] = base[base_row] + x[row] @ weights"""
    width = weights.shape[1]
    for j in range(0, width - 95, 96):
        _tile_1x96(x, weights, base, out, row, j, base_row)
    for j in range(width - width % 96, width - 15, 16):
        _tile_1x16(x, weights, base, out, row, j, base_row)
    for j in range(width - width % 16, width):
        _tile_1x1(x, weights, base, out, row, j, base_row)


@kernel
def affine(x: Floats, weights: Floats, bias: Floats) -> Floats:
    """x (n, in) @ weights (in, out) + bias (out,).

    BLAS rounds a row differently in batches of different sizes, and starts threads. Here a row's result never depends
    on its batch, to the last bit.
    """
    count, width = len(x), weights.shape[1]
    out = np.empty((count, width), np.float32)
    base = bias.reshape(1, width)
    for i in range(0, count - 5, 6):
        for j in range(0, width - 15, 16):
            _tile_6x16(x, weights, base, out, i, j, 0)
        for j in range(width - width % 16, width):
            _tile_6x1(x, weights, base, out, i, j, 0)
    for i in range(count - count % 6, count):
        affine_row(x, weights, base, out, i, 0)
    return out
