"""Make a trained segmenter the shipped one."""

import argparse

import numpy as np
import spacy

from spacy_zh_address.segmentation.segmenter import SHIPPED

GRID = 1 / 32  # embeddings on this grid compress to a fifth, and score the same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline")
    pipe = spacy.load(parser.parse_args().pipeline).get_pipe("address_segmenter")
    embed = pipe.model.get_ref("encoder").get_ref("embed")  # type: ignore[attr-defined]
    embed.set_param("E", np.rint(embed.get_param("E") / GRID) * GRID + 0.0)  # adding zero turns -0.0 into 0.0
    pipe.to_disk(SHIPPED)  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
