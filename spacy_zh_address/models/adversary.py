"""Adversarial training in one pass: a text is pushed along the gradient that it had when it was last seen.

FGM finds that gradient with a second pass, which doubles the time. The old gradient is a weaker attack, but is free.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

_MOST_TEXTS = 40_000  # about a gigabyte for BERT; texts past it are not attacked


class DelayedAttack:
    """`size` is the length of the step, over all the embeddings of one text."""

    def __init__(self, size: float) -> None:
        self.size = size
        self.steps: dict[str, torch.Tensor] = {}

    @contextmanager
    def against(self, embeddings: torch.nn.Module, texts: list[str]) -> Iterator[None]:
        """For one forward pass over `texts`, whose characters follow one opening piece."""

        def remember(gradients: torch.Tensor) -> None:
            for text, gradient in zip(texts, gradients):
                if text in self.steps or len(self.steps) < _MOST_TEXTS:
                    gradient = gradient[1 : len(text) + 1]
                    self.steps[text] = (self.size * gradient / gradient.norm().clamp(min=1e-20)).half()

        def perturb(module: torch.nn.Module, ids: object, vectors: torch.Tensor) -> torch.Tensor:
            steps = torch.zeros_like(vectors)
            for text, row in zip(texts, steps):
                row[1 : len(text) + 1] = self.steps.get(text, 0)
            vectors = vectors + steps
            vectors.register_hook(remember)
            return vectors

        with embeddings.register_forward_hook(perturb):
            yield
