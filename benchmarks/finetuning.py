"""What 200 examples under another standard teach the shipped model, and what it forgets.

The domain is the corpus of Li et al. (2019), which has labels of its own. Its tags often slip after a digit, so each
address is cut at the last element that ends before one. Only those that begin no CCKS address are used.
"""

import random
from itertools import takewhile

from spacy_zh_address import Parser
from spacy_zh_address.normalize import mask
from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.finetuning import finetune
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.schemes import tags_to_spans
from spacy_zh_address.training.scoring import score_tagger


def read_domain() -> list[Sample]:
    """Read leniently: the strict reader refuses this file's slipped tags."""
    with open("assets/li2019/train.txt", encoding="utf-8") as file:
        blocks = [[line.split() for line in block.splitlines()] for block in file.read().strip().split("\n\n")]
    samples = []
    for block in blocks:
        sound = list(takewhile(lambda line: len(line) == 2 and len(line[0]) == 1 and not line[0].isdigit(), block))
        spans = tags_to_spans([line[1] for line in sound])[: None if sound == block else -1]
        if len(spans) > 2:
            samples.append(Sample("".join(line[0] for line in sound[: spans[-1][1]]), spans))
    return samples


def main() -> None:
    others = {name: read_samples(f"corpus/converted/{name}.spacy") for name in ("dev", "nationwide_test")}
    known = [*read_samples("corpus/converted/official_train.spacy"), *others["dev"]]
    ccks = {mask(sample.text[:end]) for sample in known for _, end, _ in sample.spans}
    domain = {sample.text: sample for sample in read_domain()}
    samples = [sample for text, sample in domain.items() if mask(text) not in ccks]
    random.Random(0).shuffle(samples)
    tests = {f"domain ({len(samples) - 200})": samples[200:], **others}
    for name, parser in {"shipped": Parser(), "fine-tuned": Parser(finetune(samples[:200]))}.items():
        print(
            name, {title: round(100 * score_tagger(parser.tagger, test)["ents_f"], 1) for title, test in tests.items()}
        )


if __name__ == "__main__":
    main()
