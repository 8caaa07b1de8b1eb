"""Fine-tune the shipped pipeline on a CoNLL, JSON Lines or DocBin file. The file may use new labels."""

import argparse
from pathlib import Path

from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.finetuning import finetune

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    try:
        nlp = finetune(read_samples(arguments.labelled))
    except (OSError, ValueError) as error:
        raise SystemExit(error) from None
    arguments.output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(arguments.output)
    print(f'Saved. Use it with Parser(model="{arguments.output}"), or with spacy.load.')
