import pickle
import shutil

import pytest

from spacy_zh_address import Parser
from spacy_zh_address.models import storage
from zh_address import PIPELINE


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: pickle.dumps({"labels": []}), "not written by zh-address"),
        (lambda data: data[:8] + b"\x63\0" + data[10:], "format version 99"),
        (lambda data: storage.pack({"patterns": []}), "another kind"),
    ],
)
def test_a_damaged_model_gives_a_clear_error(tmp_path, damage, message):
    folder = shutil.copytree(PIPELINE, tmp_path / "model")
    shutil.copy(PIPELINE.parent / "meta.json", folder)
    weights = folder / "address_ner" / "model"
    weights.write_bytes(damage(weights.read_bytes()))
    with pytest.raises(ValueError, match=message):
        Parser(folder)


@pytest.mark.parametrize("change", [("lstms = 1", "lstms = 2"), ("convolutions = 1", "convolutions = 0")])
def test_weights_that_do_not_fit_the_config_are_refused(tmp_path, change):
    folder = shutil.copytree(PIPELINE, tmp_path / "model")
    shutil.copy(PIPELINE.parent / "meta.json", folder)
    config = folder / "config.cfg"
    config.write_text(config.read_text().replace(*change))
    with pytest.raises(ValueError, match="does not fit"):
        Parser(folder)
