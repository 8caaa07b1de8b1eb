"""Like `spacy train`, with checkpoints to resume from. Settings such as `--training.max_steps 100` may follow."""

import argparse
from pathlib import Path

from spacy.cli._util import parse_config_overrides
from spacy.util import load_config

from spacy_zh_address.training.resumable import train_resumably

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--average-last", type=int, default=0, help="also save the mean of this many last checkpoints")
    arguments, overrides = parser.parse_known_args()
    config = load_config(arguments.config, parse_config_overrides(overrides))
    train_resumably(config, arguments.output, average_last=arguments.average_last)
