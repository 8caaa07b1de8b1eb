"""Samples as spaCy Docs and Examples, and back."""

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..components.annotations import write_entities
from ..components.characters import CharacterTokenizer
from .sample import Sample

_SAMPLE = "zh_address.sample"


def sample_to_doc(vocab: Vocab, sample: Sample) -> Doc:
    doc = CharacterTokenizer(vocab)(sample.text)
    write_entities(doc, sample.spans)
    doc.user_data[_SAMPLE] = tuple(sample)  # for what entities cannot hold
    return doc


def doc_to_sample(doc: Doc) -> Sample:
    if _SAMPLE in doc.user_data:
        return Sample(*doc.user_data[_SAMPLE])
    return Sample(doc.text, [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents])


def sample_to_example(nlp: Language, sample: Sample) -> Example:
    return Example(nlp.make_doc(sample.text), sample_to_doc(nlp.vocab, sample))
