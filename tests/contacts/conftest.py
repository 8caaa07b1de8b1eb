import re

import pytest

from spacy_zh_address.elements import Element


@pytest.fixture(scope="session")
def marked():
    """Reads "<name:张三> <poi 0.4:华联>" as a text and its elements. A confidence is 1 unless it is given."""

    def read(markup):
        text, elements = "", []
        for before, label, confidence, inside in re.findall(r"([^<]*)(?:<(\w+) ?([\d.]*):([^>]*)>)?", markup):
            text += before
            if label:
                elements.append(Element(label, len(text), len(text) + len(inside), inside, float(confidence or 1)))
                text += inside
        return text, elements

    return read
