"""Numba building blocks that the layers share."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

# `fastmath` lets sums vectorise, and then no kernel may rely on infinities.
_compile = partial(numba.njit, nogil=True, fastmath=True, error_model="numpy")
inline: Callable[[Callable[..., Any]], Any] = _compile(inline="always")


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, and keep the machine code for later processes."""
    try:
        return _compile(cache=True)(function)
    except RuntimeError:  # Numba found no writable folder: each process compiles for itself
        return _compile(function)


def _reinterpreter(source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.bitcast(arguments[0], context.get_value_type(target))

    return intrinsic(lambda _context, value: (target(source), generate))


_float_from, _bits_of = _reinterpreter(numba.int32, numba.float32), _reinterpreter(numba.float32, numba.int32)

LEAST = np.int32(-(2**31))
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
    return series * _float_from(np.int32(np.int32(whole) + np.int32(127)) << np.int32(23))


@inline
def _in_order(bits: Any) -> Any:
    """Turns a float's bits into an integer that sorts as the float does, and back."""
    return np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF))


@inline
def larger(rank: Any, x: Any) -> Any:
    """One step of a running maximum, from `LEAST`. LLVM vectorises such a loop over integers, but not over floats."""
    return max(rank, _in_order(_bits_of(x)))


@inline
def from_rank(rank: Any) -> Any:
    """The float that `larger` has found."""
    return _float_from(_in_order(rank))
