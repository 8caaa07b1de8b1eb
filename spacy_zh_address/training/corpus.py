"""Labelled files of every kind, read as samples and written from them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from ..files import open_text
from .conll import read_conll, write_conll
from .examples import doc_to_sample, sample_to_doc
from .sample import Sample, text_hash, unused_labels


def read_samples(path: str | Path) -> list[Sample]:
    """Read a DocBin (.spacy), JSON Lines (.jsonl, .json) or, under any other name, CoNLL."""
    suffix = Path(path).suffix.lower()
    if suffix == ".spacy":
        samples = [doc_to_sample(doc) for doc in DocBin().from_disk(path).get_docs(Vocab())]
    else:
        samples = _read_jsonl(path) if suffix in (".jsonl", ".json") else read_conll(path)
    open_labels = unused_labels(samples)
    return [sample._replace(open_labels=open_labels) for sample in samples]


def write_samples(path: Path, samples: Iterable[Sample], scheme: str = "BIOES") -> None:
    """Write the format that the suffix names. `scheme` is for CoNLL."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".spacy":
        vocab = Vocab()
        DocBin(["ENT_IOB", "ENT_TYPE"], docs=(sample_to_doc(vocab, sample) for sample in samples)).to_disk(path)
    elif path.suffix == ".jsonl":
        with path.open("w", encoding="utf-8") as file:
            for text, spans, _, teacher in samples:
                row = {"text": text, "spans": spans, **({"teacher": teacher.hex()} if teacher else {})}
                print(json.dumps(row, ensure_ascii=False), file=file)
    else:
        write_conll(path, samples, scheme)


def read_texts(path: str | Path) -> list[str]:
    """One text a line, without the id that the competition's test file puts before a \\x01."""
    with open_text(path) as lines:
        return [text for line in lines if (text := line.rstrip("\r\n").rpartition("\x01")[2]).strip()]


def attach_labels(labels_path: Path, texts: Iterable[str]) -> list[Sample]:
    """Join texts to a committed label file, whose lines are a text's hash and then `start:end:label` for each span."""
    by_hash = {text_hash(text): text for text in texts}
    samples = []
    for key, *fields in map(str.split, labels_path.read_text(encoding="utf-8").splitlines()):
        if key in by_hash:
            spans = [(int(start), int(end), label) for start, end, label in (field.split(":") for field in fields)]
            samples.append(Sample(by_hash[key], spans))
    return samples


def _read_jsonl(path: str | Path) -> list[Sample]:
    samples = []
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    samples.append(_row_to_sample(json.loads(line)))
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
                raise ValueError(
                    f'{path}, line {number}: expected {{"text": "...", "spans": [[start, end, "label"], ...]}} '
                    f"({type(error).__name__}: {error})."
                ) from None
    return samples


def _row_to_sample(row: dict[str, Any]) -> Sample:
    """Spans may be triples or objects, under the names that spaCy, Prodigy, doccano and our own output use."""
    row = {key.lower(): value for key, value in row.items()}
    name = next((name for name in ("spans", "entities", "elements", "label", "labels") if name in row), "spans")
    text = row["text"]
    if not isinstance(text, str):
        raise TypeError("the text is not a string")
    triples = ((span["start"], span["end"], span["label"]) if isinstance(span, dict) else span for span in row[name])
    spans = sorted((start, end, label) for start, end, label in triples)
    previous_end = 0
    for start, end, label in spans:
        if type(start) is not int or type(end) is not int or not label.strip():
            raise TypeError("a span needs two whole numbers and a label")
        if not previous_end <= start < end <= len(text):
            raise ValueError(f"the span {start}-{end} is empty, overlaps another or lies outside the text")
        previous_end = end
    return Sample(text, spans, teacher=bytes.fromhex(row.get("teacher", "")))
