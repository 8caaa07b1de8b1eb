"""Label addresses with a teacher's probabilities. Run it again to go on where it stopped."""

import argparse
from pathlib import Path

import spacy
from thinc.api import prefer_gpu

from spacy_zh_address.models.tagger import NetworkTagger
from spacy_zh_address.training.corpus import read_samples, read_texts
from spacy_zh_address.training.sample import text_hash
from spacy_zh_address.training.scoring import score_tagger
from spacy_zh_address.training.teacher import Teacher
from spacy_zh_address.training.teacher_tags import append_teacher_tags, compress, read_teacher_tags

CHECKPOINT_TEXTS, BATCH_TEXTS = 4096, 64


def load(model: str) -> NetworkTagger:
    return spacy.load(model).get_pipe("address_ner").tagger  # type: ignore[attr-defined, no-any-return]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="one address a line")
    parser.add_argument("output", type=Path)
    parser.add_argument("--member", nargs=2, action="append", required=True, metavar=("MODEL", "WEIGHT"))
    parser.add_argument("--extras", default="zh_address", help="the model for the labels that CCKS lacks")
    parser.add_argument(
        "--score", type=Path, nargs="*", default=[], help="labelled files to score the teacher on first"
    )
    arguments = parser.parse_args()
    prefer_gpu()
    teacher = Teacher([(load(model), float(weight)) for model, weight in arguments.member], load(arguments.extras))
    for path in arguments.score:
        samples = sorted(read_samples(path), key=lambda sample: len(sample.text))
        print(f"{path}: F1 {100 * score_tagger(teacher, samples)['ents_f']:.2f}", flush=True)
    done = read_teacher_tags(arguments.output)
    texts = [text for text in dict.fromkeys(read_texts(arguments.texts)) if text_hash(text) not in done]
    for start in range(0, len(texts), CHECKPOINT_TEXTS):
        part = sorted(texts[start : start + CHECKPOINT_TEXTS], key=len)  # a transformer pads to the longest
        batches = (part[first : first + BATCH_TEXTS] for first in range(0, len(part), BATCH_TEXTS))
        tags = [compress(row) for batch in batches for row in teacher.probabilities(batch)]
        append_teacher_tags(arguments.output, dict(zip(part, tags)))
        print(f"{start + len(part)}/{len(texts)}", flush=True)


if __name__ == "__main__":
    main()
