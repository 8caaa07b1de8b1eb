"""Make a trained tagger the shipped one: round its table, calibrate it, and put it in zh_address/pipeline."""

import argparse
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import numpy as np
import spacy
import srsly

from spacy_zh_address.training.calibration import calibrate
from spacy_zh_address.training.corpus import read_samples

PACKAGE = Path("zh_address")
GRID = 1 / 32  # embeddings on this grid compress to a quarter, at next to no cost in accuracy
LANGUAGE = {"@callbacks": "spacy_zh_address.AddressLanguage.v1"}
META = {
    "name": "address",
    "version": version("zh-address"),
    "description": "Elements, official divisions, contacts and words of Chinese addresses.",
    "license": "MIT for the code; see README.md for the terms of the training data",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("held_out", type=Path, nargs="+", help="labelled files that the model never trained on")
    arguments = parser.parse_args()
    trained = spacy.load(arguments.model)
    settings = {"tokenizer": trained.config["nlp"]["tokenizer"], "batch_size": 256, "after_creation": LANGUAGE}
    nlp = spacy.blank("zh", config={"nlp": settings})
    tagger = nlp.add_pipe("address_ner", source=trained).tagger  # type: ignore[attr-defined]
    for node in tagger.model.walk():
        if node.name == "embedding_sum":
            node.set_param("E", np.rint(node.get_param("E") / GRID) * GRID + 0.0)  # adding zero turns -0.0 into 0.0
    calibrate(tagger, [sample for path in arguments.held_out for sample in read_samples(path)])
    if (words := PACKAGE / "pipeline" / "address_segmenter").exists():
        nlp.add_pipe("address_segmenter").from_disk(words)  # type: ignore[attr-defined]
    nlp.add_pipe("address_resolver")
    nlp.meta.update(META)
    with tempfile.TemporaryDirectory() as folder:
        nlp.to_disk(Path(folder) / "pipeline", exclude=["vocab"])
        shutil.copytree(Path(folder) / "pipeline", PACKAGE / "pipeline", dirs_exist_ok=True)
    (PACKAGE / "pipeline" / "meta.json").unlink()
    srsly.write_json(PACKAGE / "meta.json", nlp.meta)


if __name__ == "__main__":
    main()
