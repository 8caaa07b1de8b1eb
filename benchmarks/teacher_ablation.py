"""What each idea adds to a transformer, in runs short enough for a CPU. Each prints its F1 on the held-out slice."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from spacy_zh_address.training.corpus import read_samples, write_samples

ENCODER = "--components.address_ner.model.encoder"
FOLDER = Path("training/ablation")
PRETRAINED, TRAIN = str(FOLDER / "masked"), FOLDER / "train.spacy"
PLAIN = [f"{ENCODER}.adversarial", "0.0"]
VARIANTS = {
    "plain": ["configs/transformer.cfg", *PLAIN],
    "delayed": ["configs/transformer.cfg"],
    "fgm": ["configs/transformer.cfg", f"{ENCODER}.adversarial", "1.0", f"{ENCODER}.delayed", "false"],
    "prompt": ["configs/transformer_prompt.cfg", *PLAIN],
    "pretrained": ["configs/transformer.cfg", *PLAIN, f"{ENCODER}.name", PRETRAINED],
}


def run(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("variants", nargs="*", default=list(VARIANTS))
    options.add_argument("--layers", default="2")
    options.add_argument("--steps", default="330")
    options.add_argument("--addresses", type=int, default=2000, help="few, so that the steps make several epochs")
    given = options.parse_args()
    write_samples(TRAIN, read_samples("corpus/converted/train_mended.spacy")[: given.addresses])
    for name in given.variants:
        print(name, flush=True)
        if name == "pretrained":
            texts = "corpus/converted/unlabelled.txt"
            run("scripts/pretrain_transformer.py", texts, PRETRAINED, "--layers", given.layers, "--steps", given.steps)
        settings = [f"{ENCODER}.transformer_config.num_hidden_layers", given.layers]
        settings += ["--training.max_steps", given.steps, "--training.eval_frequency", given.steps]
        settings += ["--paths.train", json.dumps([str(TRAIN)])]
        run("scripts/train_resumably.py", *VARIANTS[name], *settings, "--output", str(FOLDER / name))
