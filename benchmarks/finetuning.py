"""What 200 examples under another standard teach the shipped model, and what it forgets.

The domain is the corpus of Li et al. (2019), which has labels of its own. Its tags slip after a digit, so only
addresses without digits are used, and only those that are not in CCKS.
"""

import random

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
    whole = (block for block in blocks if all(len(line) == 2 and len(line[0]) == 1 for line in block))
    return [Sample("".join(line[0] for line in block), tags_to_spans([line[1] for line in block])) for block in whole]


def main() -> None:
    others = {name: read_samples(f"corpus/converted/{name}.spacy") for name in ("dev", "nationwide_test")}
    ccks = {mask(sample.text) for sample in [*read_samples("corpus/converted/official_train.spacy"), *others["dev"]]}
    domain = {sample.text: sample for sample in read_domain() if "0" not in mask(sample.text)}
    samples = [sample for text, sample in domain.items() if mask(text) not in ccks]
    random.Random(0).shuffle(samples)
    tests = {f"domain ({len(samples) - 200})": samples[200:], **others}
    for name, parser in {"shipped": Parser(), "fine-tuned": Parser(finetune(samples[:200]))}.items():
        print(
            name, {title: round(100 * score_tagger(parser.tagger, test)["ents_f"], 1) for title, test in tests.items()}
        )


if __name__ == "__main__":
    main()
