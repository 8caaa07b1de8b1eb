"""Turn whatever public corpora are in assets/ into the files that the configs read.

A corpus that is absent gives an empty file, so that training still works, from generated addresses.
"""

import random
from pathlib import Path

from spacy_zh_address.elements import CCKS_LABELS
from spacy_zh_address.normalize import mask
from spacy_zh_address.training.corpus import attach_labels, read_samples, read_texts, write_samples
from spacy_zh_address.training.generator import generate_address
from spacy_zh_address.training.mending import mend
from spacy_zh_address.training.sample import Sample, text_hash
from spacy_zh_address.training.teacher_tags import attach_teacher_tags

ASSETS, LABELS, CONVERTED = Path("assets"), Path("corpus"), Path("corpus/converted")
HELD_OUT_ONE_IN = 12


def samples_in(name: str) -> list[Sample]:
    return read_samples(ASSETS / name) if (ASSETS / name).exists() else []


def texts_in(name: str) -> list[str]:
    return read_texts(ASSETS / name) if (ASSETS / name).exists() else []


def is_held_out(sample: Sample) -> bool:
    return int(text_hash(mask(sample.text)), 16) % HELD_OUT_ONE_IN == 0


def with_ccks_labels(sample: Sample) -> Sample:
    return sample._replace(spans=[span for span in sample.spans if span[2] in CCKS_LABELS])


def main() -> None:
    dev, ccks = samples_in("ccks2021/dev.conll"), samples_in("ccks2021/train.conll")
    reserved = {part: texts_in(f"nationwide/reserved_{part}.txt") for part in ("dev", "test")}
    nationwide = texts_in("nationwide/unlabelled.txt") + texts_in("addresses.txt")  # the second is the user's own

    # The sources overlap, and some are masked, so texts are compared masked.
    tested = {mask(text) for text in [*(sample.text for sample in dev), *reserved["dev"], *reserved["test"]]}
    held_out = [sample for sample in ccks if is_held_out(sample) and mask(sample.text) not in tested]
    taken = tested | {mask(sample.text) for sample in held_out}
    train = [sample for sample in ccks if mask(sample.text) not in taken]
    nationwide = [text for text in nationwide if mask(text) not in taken]
    labelled = attach_labels(LABELS / "nationwide_train.spans", nationwide)
    taken |= {mask(sample.text) for sample in train + labelled}
    unlabelled = {mask(text): text for text in [*texts_in("ccks2021/final_test.txt"), *nationwide]}

    held_out = [with_ccks_labels(mend(sample)) for sample in held_out]
    if not ccks:
        rng = random.Random("held out")
        held_out = [generate_address(rng) for _ in range(1000)]
    corpora = {"train": train, "heldout": held_out, "dev": dev, "nationwide_train": labelled}
    corpora["train_mended"] = list(map(mend, train))
    corpora["official_train"] = ccks  # for the competition's baseline only: it holds twenty addresses of dev
    corpora["nationwide_teacher"] = labelled[:2000]  # an epoch of the transformer over more takes too long on a CPU
    for part, texts in reserved.items():
        corpora[f"nationwide_{part}"] = attach_labels(LABELS / f"nationwide_{part}.spans", texts)
    for name, samples in corpora.items():
        write_samples(CONVERTED / f"{name}.spacy", samples)
        print(f"{name}: {len(samples)} addresses")
    plain = {
        "unlabelled": [text for masked, text in unlabelled.items() if masked not in taken],
        "prose": texts_in("nationwide/prose_without_places_train.txt"),
    }
    for name, texts in plain.items():
        (CONVERTED / f"{name}.txt").write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        print(f"{name}: {len(texts)} lines")
    distilled = attach_teacher_tags(LABELS / "teacher_tags.xz", plain["unlabelled"])
    write_samples(CONVERTED / "distilled.jsonl", distilled)
    print(f"distilled: {len(distilled)} addresses")
    if not ccks:
        print(
            "assets/ holds no CCKS corpus, so training and its scores use generated addresses only.\n"
            "To add the public corpora, run `python -m spacy project assets`, then train again. "
            "docs/training.md gives their terms."
        )


if __name__ == "__main__":
    main()
