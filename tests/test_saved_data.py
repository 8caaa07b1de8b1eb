"""Files that a release wrote. Never write them again: add a folder for a new format."""

from pathlib import Path

import spacy
from spacy.tokens import DocBin

SAVED = Path(__file__).parent / "data" / "format_1"


def test_a_saved_pipeline_and_its_docs_open_whole():
    nlp = spacy.load(SAVED / "pipeline")  # its divisions file is gone, and the rows were saved with it
    (saved,) = DocBin(store_user_data=True).from_disk(SAVED / "docs.spacy").get_docs(nlp.vocab)
    for doc in (saved, nlp(saved.text)):
        assert [entity.label_ for entity in doc.ents] == ["city", "district", "road", "roadno"]
        assert (doc._.address.code, doc._.address.rest, doc._.address.elements[-1].value) == ("330199", "甲路8号", "8")
