"""The shipped pipeline's `Language`, which builds each Doc once.

Pipe by pipe, a text becomes a Doc of characters, which is annotated and then copied onto words. That takes twice as
long as going from the strings to the same Doc.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from spacy.lang.zh import Chinese
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch, raise_error

from ..collector import collector_paused
from ..segmentation.documents import make_doc
from .annotations import annotate
from .characters import CharacterTokenizer, storable
from .ner import AddressNER
from .resolver import AddressResolver
from .segmenter import AddressSegmenter

_FUSED = (AddressNER, AddressSegmenter, AddressResolver)


class AddressLanguage(Chinese):
    """Any other order of pipes, and any input but strings, goes through spaCy as usual."""

    def __call__(self, text: Any, *, disable: Iterable[str] = (), component_cfg: Any = None) -> Doc:
        disable = [name for name in self.pipe_names if name in disable]
        if (pipes := self._fused_pipes(disable, component_cfg)) and self._are_texts([text]):
            text, disable = self._build([text], *pipes.values())[0], [*disable, *pipes]
        return super().__call__(text, disable=disable, component_cfg=component_cfg)

    def pipe(  # type: ignore[override]
        self,
        texts: Iterable[Any],
        *,
        as_tuples: bool = False,
        batch_size: int | None = None,
        disable: Iterable[str] = (),
        component_cfg: Any = None,
        n_process: int = 1,
    ) -> Iterator[Any]:
        disable = [name for name in self.pipe_names if name in disable]
        if n_process == 1 and (pipes := self._fused_pipes(disable, component_cfg)):
            batches = minibatch(texts, batch_size or self.batch_size)
            texts = chain.from_iterable(self._through(pipes, batch, as_tuples) for batch in batches)
            disable += pipes
        settings: Any = {"as_tuples": as_tuples, "batch_size": batch_size, "n_process": n_process}
        yield from super().pipe(texts, disable=disable, component_cfg=component_cfg, **settings)

    def _fused_pipes(self, disable: list[str], component_cfg: Any) -> dict[str, Any]:
        """The three pipes by name, if the pipeline opens with them and the user has hooked nothing into them."""
        pipes: dict[str, Any] = dict(
            [(name, pipe) for name, pipe in self.pipeline if name not in disable][: len(_FUSED)]
        )
        is_as_shipped = (
            tuple(map(type, pipes.values())) == _FUSED
            and type(self.tokenizer) is CharacterTokenizer
            and "make_doc" not in vars(self)
            and all(pipe.get_error_handler() is raise_error for pipe in pipes.values())
            and pipes.keys().isdisjoint(component_cfg or ())
        )
        return pipes if is_as_shipped else {}

    def _are_texts(self, texts: Sequence[Any]) -> bool:
        return all(map(isinstance, texts, repeat(str))) and max(map(len, texts)) <= self.max_length

    def _through(self, pipes: dict[str, Any], batch: list[Any], as_tuples: bool) -> Iterable[Any]:
        texts = [text for text, _ in batch] if as_tuples else batch
        if not self._are_texts(texts):
            others = [name for name in self.pipe_names if name not in pipes]
            settings: Any = {"as_tuples": as_tuples, "batch_size": len(batch)}
            return Language.pipe(self, batch, disable=others, **settings)
        with collector_paused():
            docs = self._build(texts, *pipes.values())
        return [(doc, context) for doc, (_, context) in zip(docs, batch)] if as_tuples else docs

    def _build(
        self, texts: Sequence[str], ner: AddressNER, words: AddressSegmenter, resolving: AddressResolver
    ) -> list[Doc]:
        texts, annotator = list(map(storable, texts)), resolving.annotator()
        addresses = annotator.parse(ner, texts)
        edges = [[at for element in address.elements for at in element[1:3]] for address in addresses]
        docs = []
        for text, address, ends in zip(texts, addresses, words.segmenter.cut(texts, edges)):
            doc, offsets = make_doc(self.vocab, text, ends), ([0, *ends], ends)
            annotate(doc, offsets, address.elements, ner.spans_key)
            annotator.annotate(doc, offsets, address)
            docs.append(doc)
        return docs


def make_address_language() -> Callable[[Language], Language]:
    """For `after_creation`. spaCy's earlier callback, which is given the class, refuses a subclass."""

    def convert(nlp: Language) -> Language:
        if type(nlp) is Chinese:
            nlp.__class__ = AddressLanguage
        return nlp

    return convert
