"""Fuzz the CoNLL reader: python tests/fuzz/fuzz_conll.py -max_total_time=60 (needs atheris)."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spacy_zh_address"]):
    from spacy_zh_address.training.conll import read_conll, write_conll

PIECES = [b"\n", b"\n", b" ", b"\t", b"\r", b" O\n", b" B-a\n", b" I-a\n", b" E-a\n", b" S-b\n", "州".encode(), b"x"]


def check(data):
    # Most bytes stand for a piece of the format, so that inputs get past the first line.
    path.write_bytes(
        b"".join(PIECES[byte % len(PIECES)] if byte > 127 and data[0] % 4 else bytes([byte]) for byte in data)
    )
    try:
        samples = read_conll(path)
    except ValueError as error:
        assert str(path) in str(error)
        return
    write_conll(path, samples)
    assert [sample.spans for sample in read_conll(path)] == [sample.spans for sample in samples]


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "any.conll"
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
