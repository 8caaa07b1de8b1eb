"""Adam for networks that are mostly embedding tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from thinc.api import Optimizer

from ..models.kernels import Floats, kernel


def make_lazy_adam(
    learn_rate: float, steps: int, warmup: float = 0.05, weight_decay: float = 0.0, transformer_rate: float = 5e-5
) -> Optimizer:
    """The rate climbs for the `warmup` share of `steps`, then falls in a line to zero.

    A transformer's weights follow the same schedule, with `transformer_rate` as their peak.
    """

    def rates() -> Iterator[float]:
        for step in range(steps + 1):
            yield learn_rate * min((step + 1) / max(warmup * steps, 1), (steps - step) / ((1 - warmup) * steps), 1)

    return LazyAdam(rates(), weight_decay, transformer_rate / learn_rate)


class LazyAdam(Optimizer):
    """Updates only the rows that have a gradient, in one pass. Thinc's Adam takes longer than our networks do."""

    def __init__(self, rates: Any, weight_decay: float, transformer_scale: float) -> None:
        super().__init__(rates, L2=weight_decay, grad_clip=0.0, use_averages=False)
        self.transformer_scale = transformer_scale

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        if "." in key[1]:  # only PyTorch names its parameters by a path
            lr_scale *= self.transformer_scale
        if not isinstance(weights, np.ndarray):  # on a GPU
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        if key not in self.mom1:
            self.mom1[key], self.mom2[key] = np.zeros((2, weights.size), np.float32)
        self.nr_update[key] += 1
        step, rate = self.nr_update[key], self.learn_rate * lr_scale
        arrays = (array.reshape(len(weights), -1) for array in (weights, gradient, self.mom1[key], self.mom2[key]))
        settings = [rate * (1 - self.b2**step) ** 0.5 / (1 - self.b1**step), 1 - rate * self.L2, self.b1, self.b2]
        _update(*arrays, np.array(settings, np.float32))
        return weights, gradient


@kernel
def _update(weights: Floats, gradient: Floats, mean: Floats, variance: Floats, settings: Floats) -> None:
    rate, kept, beta1, beta2 = settings
    one, epsilon = np.float32(1), np.float32(1e-6)
    for row in range(weights.shape[0]):
        size = np.float32(0)
        for j in range(weights.shape[1]):
            size += abs(gradient[row, j])
        if size == 0:
            continue
        for j in range(weights.shape[1]):
            value = gradient[row, j]
            mean[row, j] = beta1 * mean[row, j] + (one - beta1) * value
            variance[row, j] = beta2 * variance[row, j] + (one - beta2) * value * value
            weights[row, j] = kept * weights[row, j] - rate * mean[row, j] / (np.sqrt(variance[row, j]) + epsilon)
            gradient[row, j] = 0
