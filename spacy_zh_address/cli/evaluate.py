"""`zh-address evaluate`."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..elements import LabelledSpan
from ..parser import Parser
from ..tables.writing import to_bytes
from ..training.corpus import read_samples
from ..training.sample import Sample, unused_labels
from ..training.scoring import element_spans, score_spans
from .terminal import format_table, printable


def run(options: Namespace) -> None:
    samples = read_samples(options.file)
    if not samples:
        raise ValueError(f"{options.file} holds no labelled text.")
    addresses = Parser(options.model).parse_many(sample.text for sample in samples)
    predictions = [element_spans(address.elements) for address in addresses]
    scores, errors = score_spans(samples, predictions), list(_errors(samples, predictions))
    if options.json:
        report = {"texts": len(samples), **scores, "errors": errors}
        sys.stdout.buffer.write(to_bytes(json.dumps(report, ensure_ascii=False) + "\n"))
        return
    for error in errors[: options.errors]:
        print(printable(f"{error['number']}. {error['text']}"))
        for heading in ("expected", "found"):
            spans = "  ".join(f"{label}={error['text'][start:end]}" for start, end, label in error[heading])
            print(printable(f"   {heading:<9}{spans or '(nothing)'}"))
        print()
    print(_score_table(samples, scores))
    print(f"{len(errors):,} of {len(samples):,} texts have an error; {min(options.errors, len(errors)):,} shown.")


def _errors(samples: Sequence[Sample], predictions: list[list[LabelledSpan]]) -> Iterator[dict[str, Any]]:
    """For each wrong text, only the spans on which the file and the model differ."""
    ignored = unused_labels(samples)
    for number, (sample, predicted) in enumerate(zip(samples, predictions), 1):
        expected, found = set(sample.spans), {span for span in predicted if span[2] not in ignored}
        if expected != found:
            differences = {"expected": sorted(expected - found), "found": sorted(found - expected)}
            yield {"number": number, "text": sample.text, **differences}


def _score_table(samples: Sequence[Sample], scores: dict[str, Any]) -> str:
    counts = Counter(label for sample in samples for _, _, label in sample.spans)
    by_label = sorted(scores["ents_per_type"].items(), key=lambda item: (-counts[item[0]], item[0]))
    rows = [(label, counts[label], score) for label, score in by_label]
    rows.append(("all", counts.total(), {name: scores[f"ents_{name}"] for name in "prf"}))
    body = ([label, f"{count:>6}", *(f"{100 * score[name]:>9.2f}" for name in "prf")] for label, count, score in rows)
    return format_table([["label", " count", "precision", "   recall", "       F1"], *body])
