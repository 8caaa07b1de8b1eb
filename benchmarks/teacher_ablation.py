"""What each idea adds to a transformer, in runs short enough for a CPU. Each prints its F1 on the held-out slice."""

import argparse
import subprocess
import sys

ENCODER = "--components.address_ner.model.encoder"
PRETRAINED = "training/ablation/pretrained"
VARIANTS = {
    "plain": ["configs/transformer.cfg"],
    "prompt": ["configs/transformer_prompt.cfg"],
    "adversarial": ["configs/transformer.cfg", f"{ENCODER}.adversarial", "1.0"],
    "pretrained": ["configs/transformer.cfg", f"{ENCODER}.name", PRETRAINED],
}


def run(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("variants", nargs="*", default=list(VARIANTS))
    options.add_argument("--layers", default="2")
    options.add_argument("--steps", default="400")
    given = options.parse_args()
    for name in given.variants:
        print(name, flush=True)
        if name == "pretrained":
            texts = "corpus/converted/unlabelled.txt"
            run("scripts/pretrain_transformer.py", texts, PRETRAINED, "--layers", given.layers, "--steps", given.steps)
        sizes = [f"{ENCODER}.transformer_config.num_hidden_layers", given.layers]
        sizes += ["--training.max_steps", given.steps, "--training.eval_frequency", given.steps]
        run("scripts/train_resumably.py", *VARIANTS[name], *sizes, "--output", f"training/ablation/{name}")
