"""spaCy's training loop, for runs that take hours: it goes on from its last checkpoint, and uses a GPU if it can."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_evaluation_callback, create_train_batches, train_while_improving
from spacy.util import registry, resolve_dot_names
from thinc.api import Config, Model, Optimizer, get_current_ops, prefer_gpu, to_numpy
from thinc.util import torch2xp

from ..files import replacing


def train_resumably(config: Config, output: Path, *, average_last: int = 0) -> None:
    """Train to `training.max_steps`, and save `output/model-last`.

    With `average_last`, also save `output/model-averaged`: the mean of the weights at that many last checkpoints.
    """
    nlp = init_nlp(config, use_gpu=_use_gpu())
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    train_corpus, dev_corpus = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
    optimizer, steps, period = settings["optimizer"], settings["max_steps"], settings["eval_frequency"]
    evaluate = create_evaluation_callback(nlp, dev_corpus, settings["score_weights"])
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = _Checkpoint(output / "checkpoint.npz", nlp, optimizer)
    done = checkpoint.restore()

    random.seed(settings["seed"])  # the batches that are skipped are then the ones already seen
    batches = create_train_batches(nlp, train_corpus, settings["batcher"], settings["max_epochs"])
    progress = train_while_improving(
        nlp,
        optimizer,
        islice(batches, done, steps),
        lambda: (0.0, {}),
        dropout=settings["dropout"],
        eval_frequency=steps + 1,
        accumulate_gradient=settings["accumulate_gradient"],
        patience=0,
        max_steps=0,
        exclude=[],
        annotating_components=[],
        before_update=None,
    )
    for step, (_, info, _) in enumerate(progress, done + 1):
        if (steps - step) % period == 0:
            checkpoint.save(step, average=steps - step < average_last * period)
            print(f"step {step}/{steps}  {info['seconds']} s  held-out score {100 * evaluate()[0]:.2f}", flush=True)
    nlp.to_disk(output / "model-last")
    if checkpoint.averaged:
        checkpoint.use_average()
        print(f"mean of {checkpoint.averaged} checkpoints  held-out score {100 * evaluate()[0]:.2f}")
        nlp.to_disk(output / "model-averaged")
    checkpoint.path.unlink(missing_ok=True)


def _use_gpu() -> int:
    """Put transformers on the GPU, if there is one. Our own layers always work on NumPy arrays."""
    return 0 if prefer_gpu() else -1


class _Checkpoint:
    """Weights, Adam's moments and the running sum of weights, in one file that is replaced whole."""

    def __init__(self, path: Path, nlp: Language, optimizer: Optimizer) -> None:
        self.path, self.optimizer, self.config = path, optimizer, nlp.config.to_str()
        self.models = [pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model")]
        self.sums: dict[str, Any] = {}
        self.averaged = 0

    def _parameters(self) -> Iterator[tuple[int, tuple[tuple[int, str], Any]]]:
        return enumerate(parameter for model in self.models for parameter in _parameters(model))

    def save(self, step: int, *, average: bool) -> None:
        self.averaged += average
        arrays: dict[str, Any] = {"step": step, "averaged": self.averaged, "config": self.config}
        for number, (key, weights) in self._parameters():
            arrays[f"weights{number}"] = to_numpy(weights)
            if average:
                self.sums[f"sum{number}"] = self.sums.get(f"sum{number}", 0) + to_numpy(weights)
            if key in self.optimizer.mom1:
                arrays[f"moments{number}"] = [to_numpy(self.optimizer.mom1[key]), to_numpy(self.optimizer.mom2[key])]
        with replacing(self.path) as temporary, temporary.open("wb") as file:
            np.savez(file, **arrays, **self.sums)

    def restore(self) -> int:
        """Returns the number of steps already taken."""
        if not self.path.exists():
            return 0
        with np.load(self.path) as arrays:
            if arrays["config"] != self.config:
                raise ValueError(f"{self.path} is from a run with other settings. Delete it, or choose another output.")
            step, self.averaged = int(arrays["step"]), int(arrays["averaged"])
            self.sums = {name: arrays[name] for name in arrays if name.startswith("sum")}
            for number, (key, weights) in self._parameters():
                weights[...] = _like(weights, arrays[f"weights{number}"])
                if f"moments{number}" in arrays:
                    self.optimizer.mom1[key], self.optimizer.mom2[key] = _like(weights, arrays[f"moments{number}"])
                    self.optimizer.nr_update[key] = step
        for _ in range(step):
            self.optimizer.step_schedules()
        return step

    def use_average(self) -> None:
        # Thinc's own averages never reach a PyTorch model: its shim looks for them under other keys.
        for number, (_, weights) in self._parameters():
            weights[...] = _like(weights, self.sums[f"sum{number}"] / self.averaged)


def _like(weights: Any, array: Any) -> Any:
    return array if isinstance(weights, np.ndarray) else get_current_ops().asarray(array)


def _parameters(model: Model) -> Iterator[tuple[tuple[int, str], Any]]:
    """Each parameter's key in the optimizer, and a writable view of it."""
    for node in model.walk():
        yield from (((node.id, name), node.get_param(name)) for name in node.param_names)
        for shim in node.shims:
            yield from (((shim.id, name), torch2xp(value.data)) for name, value in shim._model.named_parameters())
