"""The speed of `segment` beside jieba's and rjieba's, one text a call, and of the batched `cut`."""

from collections.abc import Callable
from pathlib import Path

import jieba
import rjieba
from timing import Job, distinct_addresses, rates

from spacy_zh_address import segment
from spacy_zh_address.segmentation import shipped_segmenter
from spacy_zh_address.segmentation.corpus import read_sentences
from spacy_zh_address.segmentation.segmenter import Segmenter

TRANSITION = Path("training/segmenter_transition/model-last/address_segmenter")


def one_at_a_time(cut: Callable[[str], list[str]]) -> Job:
    return lambda texts: [cut(text) for text in texts]


def main() -> None:
    cutters = {"jieba": jieba.lcut, "rjieba": rjieba.cut, "segment": segment}
    if TRANSITION.exists():
        cutters["transition system"] = Segmenter.load(TRANSITION).segment
    jobs = {name: one_at_a_time(cut) for name, cut in cutters.items()} | {"cut, batched": shipped_segmenter().cut}
    sentences = ["".join(words) for words in read_sentences("corpus/converted/segmentation/shipped/train.txt")]
    for kind, texts in [("sentences", sentences), ("addresses", distinct_addresses()[:9000])]:
        print(f"{kind}, of {sum(map(len, texts)) / len(texts):.0f} characters")
        found = rates(jobs, texts)
        for name, rate in found.items():
            print(f"  {name}: {1e6 / rate:.1f} µs each, {rate / found['jieba']:.2f} times jieba's speed")


if __name__ == "__main__":
    main()
