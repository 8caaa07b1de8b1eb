import pytest

from spacy_zh_address.divisions.resolver import Resolver
from spacy_zh_address.elements import Element

LABELS = {"p": "prov", "c": "city", "d": "district", "t": "town", "z": "devzone", "v": "community", "r": "road"}


def tagged(marked):
    """The text and elements of "c:杭州市|d:西湖区". A piece with no label is no element."""
    text, elements = "", []
    for piece in marked.split("|"):
        label, colon, written = piece.partition(":")
        if colon and label.isascii():
            elements.append(Element(LABELS.get(label, label), len(text), len(text) + len(written), written, 0.9))
            text += written
        else:
            text += piece
    return text, elements


@pytest.fixture(scope="session")
def resolver():
    return Resolver()


@pytest.fixture(scope="session")
def resolve(resolver):
    def run(marked, within=None, using=resolver):
        return using.resolve(*tagged(marked), using.scope(within))

    return run
