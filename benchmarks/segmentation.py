"""Word F1 of each segmenter that has been trained, and of jieba, on GSDSimp and PKU."""

import argparse
from collections.abc import Callable
from pathlib import Path

import jieba

from spacy_zh_address import segment
from spacy_zh_address.segmentation.corpus import read_sentences
from spacy_zh_address.segmentation.scoring import score_words
from spacy_zh_address.segmentation.segmenter import Segmenter

CORPORA = Path("corpus/converted/segmentation")
TRAINED_ON_PKU = ["matching", "blocks", "blocks_corrected", "transition"]


def report(name: str, cut: Callable[[str], list[str]], split: str, corpora: list[str]) -> None:
    cells = []
    for corpus in corpora:
        if (path := CORPORA / corpus / f"{split}.txt").exists():
            sentences = read_sentences(path)
            scores = score_words(sentences, (cut("".join(words)) for words in sentences))
            cells.append(f"{'PKU' if corpus == 'pku' else 'GSDSimp'} {100 * scores['token_f']:.2f}")
    ambiguous = read_sentences("examples/ambiguous.txt")
    right = sum(cut("".join(words)) == words for words in ambiguous)
    print(name, *cells, f"{right} of {len(ambiguous)} ambiguous sentences", sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["dev", "test"])
    split = parser.parse_args().split
    report("jieba", jieba.lcut, split, ["shipped", "pku"])
    report("shipped", segment, split, ["shipped", "pku"])
    for name in TRAINED_ON_PKU:
        if (folder := Path(f"training/segmenter_{name}/model-last/address_segmenter")).exists():
            report(name, Segmenter.load(folder).segment, split, ["pku"])


if __name__ == "__main__":
    main()
