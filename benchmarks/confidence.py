"""The shipped model's calibration, what reviewing its least confident rows catches, and its loss on real digits."""

import random
import re
from pathlib import Path

from matplotlib import pyplot

from spacy_zh_address import parse_many
from spacy_zh_address.training.calibration import calibration_error, judge, reliability
from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.scoring import element_spans, score_spans


def f1(samples: list[Sample]) -> float:
    addresses = parse_many(sample.text for sample in samples)
    return 100 * float(score_spans(samples, (element_spans(address.elements) for address in addresses))["ents_f"])


def main() -> None:
    figure, axes = pyplot.subplots(figsize=(4.6, 4.4), layout="constrained")
    axes.plot([0, 1], [0, 1], color="gray", linewidth=0.8)
    for title, name in {"CCKS dev": "dev", "Nationwide test": "nationwide_test"}.items():
        samples = read_samples(f"corpus/converted/{name}.spacy")
        predictions = [address.elements for address in parse_many(sample.text for sample in samples)]
        judged = judge(samples, predictions)
        bins = reliability(judged)
        axes.plot(*bins[bins[:, 0] >= 10, 1:].T, marker="o", label=title)
        rows = sorted((judge([sample], [elements]) for sample, elements in zip(samples, predictions)), key=confidence)
        errors = [sum(not right for _, right in row) for row in rows]
        caught = sum(errors[: len(rows) // 10]) / sum(errors)
        print(
            f"{title}: calibration error {calibration_error(judged):.3f}; the last tenth holds {caught:.0%} of errors"
        )
    axes.set(xlabel="Confidence", ylabel="Share of elements that are right")
    axes.legend()
    figure.savefig(Path("docs/images/reliability.png"), dpi=110)

    rng, dev = random.Random(0), read_samples("corpus/converted/dev.spacy")
    unmasked = [sample._replace(text=re.sub("0", lambda _: rng.choice("0123456789"), sample.text)) for sample in dev]
    print(f"F1 on CCKS dev: {f1(dev):.2f} as released, {f1(unmasked):.2f} with random digits")


def confidence(row: list) -> float:
    """A row is as doubtful as its weakest element."""
    return float(min((element.confidence for element, _ in row), default=0))


if __name__ == "__main__":
    main()
