"""Write the segmenters' dictionary, corpora and pretraining text, from assets/ and jieba.

The shipped segmenter and the PKU benchmark each have a folder, and nothing from PKU goes into the first.
"""

import argparse
import random
import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

import jieba
import jieba.posseg
from address_words import partial_words

from spacy_zh_address.divisions.names import split_name
from spacy_zh_address.divisions.table import load_table
from spacy_zh_address.files import open_text
from spacy_zh_address.segmentation.corpus import read_sentences, write_sentences
from spacy_zh_address.segmentation.documents import split_at
from spacy_zh_address.segmentation.segmenter import Segmenter
from spacy_zh_address.training.corpus import read_samples, read_texts
from spacy_zh_address.training.generator import generate_address
from spacy_zh_address.training.sample import Sample

ASSETS, CONVERTED = Path("assets/segmentation"), Path("corpus/converted")
OUTPUT = CONVERTED / "segmentation"
PLACE_COUNT, PLACE_TAG = 3, "ns"  # for a division's name that jieba lacks; most of its rare words have this count

Entry = tuple[str, int, str]


def dictionary() -> list[Entry]:
    """jieba's words, and the divisions' names without their suffixes."""
    with open_text(str(files("jieba") / "dict.txt")) as lines:
        entries = {word: (word, int(count), tag) for word, count, tag in map(str.split, lines)}
    table = load_table()
    for name in [unit.name for unit in table.units] + [former.name for former in table.formers]:
        if 2 <= len(stem := split_name(name)[0]) <= 4:
            entries.setdefault(stem, (stem, PLACE_COUNT, PLACE_TAG))
    return list(entries.values())


def gsdsimp(part: str) -> list[list[str]]:
    """From a file of sentences, or from the download, which has a word a line in its second column."""
    if (path := ASSETS / f"gsdsimp_{part}.txt").exists():
        return read_sentences(path)
    with open_text(ASSETS / f"zh_gsdsimp-ud-{part}.iob2") as file:
        blocks = [block.splitlines() for block in re.split(r"\n\s*\n", file.read()) if block.strip()]
    return [[line.split("\t")[1] for line in block if not line.startswith("#")] for block in blocks]


def write_pretraining(folder: Path, raw: list[str], other: Iterable[Sequence[str]], entries: list[Entry]) -> None:
    """Silver words and parts of speech come from jieba: from its cuts of the text, and from its dictionary."""
    rng = random.Random(0)
    drawn = rng.choices(entries, [count**0.6 for _, count, _ in entries], k=400_000)
    tagged = [[f"{word}/{tag}" for word, _, tag in drawn[at : at + 20]] for at in range(0, len(drawn), 20)]
    for text in rng.sample(raw, min(len(raw), 8000)):
        tagged.append([f"{word}/{tag}" for word, tag in jieba.posseg.cut(text, HMM=False)])
    write_sentences(folder / "punctuation.txt", ([text] for text in raw))
    write_sentences(folder / "automatic.txt", map(jieba.lcut, raw))
    write_sentences(folder / "heterogeneous.txt", other)
    write_sentences(folder / "pos.txt", tagged)


def elements_of(sample: Sample) -> list[str]:
    edges = {at for start, end, _ in sample.spans for at in (start, end)} | {len(sample.text)}
    return split_at(sample.text, sorted(edges - {0}))


def prepare_shipped(entries: list[Entry]) -> None:
    folder, rng = OUTPUT / "shipped", random.Random(0)
    for part in ("train", "dev", "test"):
        write_sentences(folder / f"{part}.txt", gsdsimp(part))
    ccks = read_samples(CONVERTED / "train.spacy")
    addresses = ["".join(text.split()) for text in read_texts(CONVERTED / "unlabelled.txt")]
    raw = ["".join(words) for words in gsdsimp("train")] + rng.sample(addresses, min(len(addresses), 8000))
    generated = [generate_address(rng) for _ in range(2000)]
    labelled = ccks + read_samples(CONVERTED / "nationwide_train.spacy")
    mixed = rng.sample(labelled, min(len(labelled), 1700)) + generated[:800]
    write_sentences(folder / "addresses.txt", (partial_words(each) for each in mixed if len(each.text.split()) == 1))
    write_pretraining(folder, raw, map(elements_of, ccks or generated), entries)


def prepare_pku(entries: list[Entry]) -> None:
    folder, paragraphs = OUTPUT / "pku", read_sentences(ASSETS / "pku_train.txt")
    held_out = len(paragraphs) // 25  # the last days' articles, so that their names are new, as the test set's are
    train = [part.split() for words in paragraphs[:-held_out] for part in re.split("(?<=。) ", " ".join(words))]
    write_sentences(folder / "train.txt", train)
    write_sentences(folder / "tenth.txt", train[: len(train) // 10])
    write_sentences(folder / "dev.txt", paragraphs[-held_out:])
    write_sentences(folder / "test.txt", read_sentences(ASSETS / "pku_test.txt"))
    write_pretraining(folder, ["".join(words) for words in train], gsdsimp("train"), entries)
    matching = Segmenter.matching(word for words in train for word in words)
    write_sentences(folder / "matched.txt", (matching.segment("".join(words)) for words in train))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["shipped", "pku"])
    corpus, entries = parser.parse_args().corpus, dictionary()
    write_sentences(OUTPUT / "dictionary.txt", ([word, str(count), tag] for word, count, tag in entries))
    (prepare_shipped if corpus == "shipped" else prepare_pku)(entries)


if __name__ == "__main__":
    main()
