"""False alarms in sentences that hold no address, and what an address loses when it stands inside a sentence."""

import argparse
from collections.abc import Sequence
from itertools import cycle

from spacy_zh_address import Parser
from spacy_zh_address.elements import NOT_PLACES
from spacy_zh_address.training.corpus import read_samples, read_texts
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.scoring import element_spans, score_spans

# The shipped model has learnt from the sentences of `heldout`, so only `dev` tells how it does on new ones.
SPLITS = {
    "heldout": ("assets/nationwide/prose_without_places_train.txt", "corpus/converted/heldout.spacy"),
    "dev": ("assets/nationwide/prose_without_places_dev.txt", "corpus/converted/dev.spacy"),
}
# What comes before and after an address. None of these is a sentence of the generator.
FRAMES = [
    ("昨天下午民警赶到", "，发现现场已无人。"),
    ("经核对，货物最终被卸在", "，签收人至今没有露面。"),
    ("双方同意以", "作为文书的接收地点。"),
    ("外婆晚年一直住在", "，院子里种满了月季。"),
    ("下一批疫苗接种安排在", "进行，请带好证件。"),
    ("调度员让司机把车开往", "，路上花了四十分钟。"),
    ("这家面馆的老店开在", "，每天只卖两百碗。"),
    ("", "是他留给法院的唯一线索。"),
]


def in_frames(samples: Sequence[Sample]) -> list[Sample]:
    return [
        Sample(before + text + after, [(start + len(before), end + len(before), label) for start, end, label in spans])
        for (text, spans, *_), (before, after) in zip(samples, cycle(FRAMES))
    ]


def f1(parser: Parser, samples: Sequence[Sample]) -> float:
    addresses = parser.parse_many(sample.text for sample in samples)
    return 100 * float(score_spans(samples, (element_spans(address.elements) for address in addresses))["ents_f"])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("split", choices=list(SPLITS))
    options.add_argument("--model", help="a trained pipeline; by default the shipped one")
    args = options.parse_args()
    parser, (prose_path, addresses_path) = Parser(args.model), SPLITS[args.split]

    labels = [{element.label for element in found.elements} for found in parser.parse_many(read_texts(prose_path))]
    bare = read_samples(addresses_path)
    framed = in_frames(bare)
    whole = sum(len(parser.extract(sample.text)) == 1 for sample in framed)
    print(f"{len(labels)} sentences without an address, {len(bare)} addresses\n\n| Measure | Result |\n|---|---|")
    print(f"| Sentences that get an address element | {sum(bool(x - NOT_PLACES) for x in labels) / len(labels):.1%} |")
    print(f"| Sentences that get any element, contacts included | {sum(map(bool, labels)) / len(labels):.1%} |")
    print(f"| F1 of the bare addresses | {f1(parser, bare):.1f} |")
    print(f"| F1 of the same addresses inside sentences | {f1(parser, framed):.1f} |")
    print(f"| Those sentences in which `extract` finds exactly one address | {whole / len(framed):.1%} |")


if __name__ == "__main__":
    main()
