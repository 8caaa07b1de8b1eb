"""`address_resolver`, which follows a tagging pipe, and `zh_address`, which is the whole trained parser in one pipe."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..collector import collector_paused
from ..elements import Element, Tagger
from ..models import storage
from .annotations import ADDRESS, ADDRESSES, ELEMENTS, annotate, token_offsets
from .tagging import SCORE_WEIGHTS, TAGGING_ASSIGNS, TAGGING_SETTINGS, SavedAsBytes, TaggingPipe

if TYPE_CHECKING:
    from ..address import Address
    from ..divisions.resolver import Resolver
    from .addresses import AddressAnnotator

_SETTINGS = {"divisions": None, "within": None}


def _get_address(doc: Doc) -> "Address | None":
    stored = doc.spans[ADDRESSES].attrs.get(ADDRESS) if ADDRESSES in doc.spans else None
    if type(stored) in (list, tuple):  # it has been serialised
        from ..address import Address

        return Address.from_plain(stored)  # type: ignore[arg-type]
    return stored


Doc.set_extension("address", getter=_get_address, force=True)


@Language.factory("address_resolver", assigns=["doc.spans", "doc._.address"], default_config=_SETTINGS)
def make_address_resolver(nlp: Language, name: str, divisions: str | None, within: str | None) -> "AddressResolver":
    return AddressResolver(name, divisions=divisions, within=within)


class AddressResolver(SavedAsBytes, Pipe):
    """Sets `doc._.address`, and `doc.spans["addresses"]`: a span for each address, with its code as `kb_id_`."""

    def __init__(self, name: str, *, divisions: str | None, within: str | None) -> None:
        self.name, self.divisions, self.within = name, divisions, within
        if within and not divisions:
            self.resolver.scope(within)  # a bad hint fails here, not at the first text

    @cached_property
    def resolver(self) -> "Resolver":
        """Built on first use, since a saved pipeline carries the rows of a file that may be gone."""
        from ..divisions.resolver import Resolver

        return Resolver(self.divisions)

    def __call__(self, doc: Doc) -> Doc:
        if ELEMENTS not in doc.user_data:
            raise ValueError(f"{self.name} needs address_ner or address_ruler before it in the pipeline.")
        annotator = self.annotator()
        annotator.annotate(doc, token_offsets(doc), annotator.read(doc))
        return doc

    def annotator(self) -> "AddressAnnotator":
        from .addresses import AddressAnnotator

        return AddressAnnotator(self.resolver, self.within)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack({"rows": self.resolver.rows})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AddressResolver":
        from ..divisions.resolver import Resolver

        if rows := storage.unpack(bytes_data, "address resolver", ["rows"])["rows"]:
            self.resolver = Resolver(rows=rows)
        return self


@Language.factory(
    "zh_address",
    assigns=[*TAGGING_ASSIGNS, "doc._.address"],
    default_config={"model": None, **_SETTINGS, **TAGGING_SETTINGS},
    default_score_weights=dict.fromkeys(SCORE_WEIGHTS),  # it learns nothing, so it takes no part in choosing a model
)
def make_zh_address(
    nlp: Language, name: str, model: str | None, divisions: str | None, within: str | None, spans_key: str, scorer: Any
) -> "AddressParser":
    from ..models.loading import load_tagger

    resolving = AddressResolver(name, divisions=divisions, within=within)
    return AddressParser(nlp.vocab, name, load_tagger(model)[0], resolving, spans_key=spans_key, scorer=scorer)


class AddressParser(TaggingPipe):
    """Tags and resolves, and leaves the tokens and other pipes' entities as they are."""

    is_trainable = False

    def __init__(
        self, vocab: Any, name: str, tagger: Tagger, resolving: AddressResolver, *, spans_key: str, scorer: Any
    ) -> None:
        super().__init__(vocab, None, name)
        self.tagger, self.resolving, self.spans_key, self.scorer = tagger, resolving, spans_key, scorer

    @property
    def resolver(self) -> "Resolver":
        return self.resolving.resolver

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        return self.tagger.tag(texts)

    def initialize(self, get_examples: Any, *, nlp: Language | None = None) -> None:
        """It comes trained."""

    @collector_paused()
    def predict(self, docs: Iterable[Doc]) -> list["Address"]:  # type: ignore[override]
        return self.resolving.annotator().parse(self.tagger, [doc.text for doc in docs])

    @collector_paused()
    def set_annotations(self, docs: Iterable[Doc], predictions: list["Address"]) -> None:  # type: ignore[override]
        annotator = self.resolving.annotator()
        for doc, address in zip(docs, predictions):
            offsets = token_offsets(doc)
            annotate(doc, offsets, address.elements, self.spans_key)
            annotator.annotate(doc, offsets, address)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.resolving.to_bytes()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AddressParser":
        self.resolving.from_bytes(bytes_data)
        return self
