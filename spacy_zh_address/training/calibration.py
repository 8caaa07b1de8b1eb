"""Making an element's confidence the probability that its span and label are both right."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..elements import Element
from ..models.tagger import NetworkTagger
from .sample import Sample

_PULL = 4.0  # holds a rare label's curve near the common one


def judge(samples: Sequence[Sample], predictions: Sequence[Sequence[Element]]) -> list[tuple[Element, bool]]:
    """Each predicted element whose label its sample could have, and whether it is right."""
    return [
        (element, (element.start, element.end, element.label) in map(tuple, sample.spans))
        for sample, elements in zip(samples, predictions, strict=True)
        for element in elements
        if element.label not in sample.open_labels
    ]


def calibrate(tagger: NetworkTagger, samples: Sequence[Sample]) -> None:
    """Platt scaling on held-out samples: one logistic curve for all labels, and a correction for each."""
    tagger.reset_calibration()
    judged = judge(samples, tagger.tag([sample.text for sample in samples]))
    raw = np.clip([element.confidence for element, _ in judged], 1e-5, 1 - 1e-5)
    common = np.stack([np.log(raw / (1 - raw)), np.ones(len(raw))], axis=1)
    labels = np.eye(len(tagger.labels))[[tagger.labels.index(element.label) for element, _ in judged]]
    features = np.hstack([common, (labels[:, :, None] * common[:, None, :]).reshape(len(raw), -1)])
    pulls = np.diag([0.1, 0.1, *[25 * _PULL, _PULL] * len(tagger.labels)])
    right, weights = np.array([is_right for _, is_right in judged]), np.zeros(features.shape[1])
    for _ in range(25):  # Newton's method
        guess = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T @ (features * (guess * (1 - guess))[:, None]) + pulls
        weights -= np.linalg.solve(curvature, features.T @ (guess - right) + pulls @ weights)
    tagger.calibration = weights[:2] + weights[2:].reshape(-1, 2)


def reliability(judged: Sequence[tuple[Element, bool]], bins: int = 10) -> NDArray[Any]:
    """For each tenth of the confidence scale that holds elements: their number, mean confidence and share right."""
    confidence = np.array([element.confidence for element, _ in judged])
    right, places = np.array([is_right for _, is_right in judged]), np.minimum(confidence * bins, bins - 1).astype(int)
    members = (places == place for place in np.unique(places))
    return np.array([(inside.sum(), confidence[inside].mean(), right[inside].mean()) for inside in members])


def calibration_error(judged: Sequence[tuple[Element, bool]]) -> float:
    counts, confidence, accuracy = reliability(judged).T
    return float(np.average(abs(confidence - accuracy), weights=counts))
