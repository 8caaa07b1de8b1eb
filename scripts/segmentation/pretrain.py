"""Pretrain the segmenter of a config, on a folder that has one file for each task."""

import argparse
from pathlib import Path

from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_zh_address.segmentation import pretraining
from spacy_zh_address.segmentation.corpus import read_sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--tasks", nargs="*", choices=pretraining.SHARES, default=list(pretraining.SHARES))
    parser.add_argument("--instances", type=int, default=5_200_000, help="of all the tasks together")
    parser.add_argument("--without-bigrams", action="store_true", help="for little text")
    arguments = parser.parse_args()
    config = load_config(arguments.config)
    fix_random_seed(config["system"]["seed"])
    pipe = load_model_from_config(config, auto_fill=True).get_pipe("address_segmenter")
    model = pipe.model.initialize()  # type: ignore[attr-defined]
    if tasks := {name: pretraining.read_task(arguments.folder, name) for name in arguments.tasks}:
        encoder, bigrams = model.get_ref("encoder"), not arguments.without_bigrams
        for name, accuracy in pretraining.pretrain_encoder(
            encoder, tasks, arguments.instances, bigrams=bigrams
        ).items():
            print(f"{name}: {accuracy:.1%} right in the last batch")
    if "words" in model.param_names:
        pretraining.pretrain_words(model.get_param("words"), read_sentences(arguments.folder / "automatic.txt"))
    pipe.to_disk(arguments.output)  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
