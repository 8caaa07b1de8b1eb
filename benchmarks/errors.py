"""A model's errors on the development sets, sorted by kind. Neither is a test set."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence

from spacy_zh_address import Parser
from spacy_zh_address.elements import LabelledSpan
from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.scoring import element_spans

SETS = ("heldout", "nationwide_dev")
FEWEST = 8  # of one pair of labels, for a row of its own


def disputes(right: Sequence[LabelledSpan], found: Sequence[LabelledSpan]) -> Iterator[list[LabelledSpan]]:
    """The spans that only one side has, in runs that overlap."""
    run: list[LabelledSpan] = []
    for span in sorted(set(right) ^ set(found)):
        if run and span[0] >= max(end for _, end, _ in run):
            yield run
            run = []
        run.append(span)
    if run:
        yield run


def kind(right: list[LabelledSpan], found: list[LabelledSpan]) -> str:
    if not right or not found:
        return "An element is missed" if right else "An element is found where there is none"
    if len(right) == len(found) == 1 and right[0][:2] == found[0][:2]:
        return "`{}` and `{}` are confused".format(*sorted([right[0][2], found[0][2]]))
    if len(right) == len(found):
        return "An edge is misplaced"
    return "Elements are run together" if len(right) > len(found) else "An element is cut in parts"


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("model", nargs="?")
    tagger, counts = Parser(options.parse_args().model).tagger, Counter[str]()
    for name in SETS:
        samples = read_samples(f"corpus/converted/{name}.spacy")
        for sample, elements in zip(samples, tagger.tag([sample.text for sample in samples])):
            found = [span for span in element_spans(elements) if span[2] not in sample.open_labels]
            for run in disputes(sample.spans, found):
                counts[kind([span for span in run if span not in found], [span for span in run if span in found])] += 1
    rare = [name for name, count in counts.items() if count < FEWEST and "confused" in name]
    counts["Other labels are confused"] = sum(map(counts.pop, rare))
    for name, count in [*counts.most_common(), ("All", counts.total())]:
        print(f"| {name} | {count} |")
