"""`address_ruler`: the rule-based tagger, as a spaCy pipe."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..elements import Element, Tagger
from ..models import storage
from .tagging import SCORE_WEIGHTS, TAGGING_ASSIGNS, TAGGING_SETTINGS, TaggingPipe


@Language.factory(
    "address_ruler",
    assigns=TAGGING_ASSIGNS,
    default_config={
        "threshold": 1,
        "commonest_label": True,
        "divisions": True,
        "regular_expressions": True,
        **TAGGING_SETTINGS,
    },
    default_score_weights=SCORE_WEIGHTS,
)
def make_address_ruler(
    nlp: Language,
    name: str,
    threshold: int,
    commonest_label: bool,
    divisions: bool,
    regular_expressions: bool,
    spans_key: str,
    scorer: Callable | None,
) -> "AddressRuler":
    counting = {"threshold": threshold, "commonest_label": commonest_label}
    additions = {"divisions": divisions, "regular_expressions": regular_expressions}
    return AddressRuler(nlp.vocab, name, spans_key=spans_key, scorer=scorer, **counting, **additions)


class AddressRuler(TaggingPipe):
    """`initialize` counts its patterns from labelled examples. Without them it has only what its settings add."""

    is_trainable = False

    def __init__(self, vocab: Any, name: str, *, spans_key: str, scorer: Callable | None, **settings: Any) -> None:
        super().__init__(vocab, None, name, **settings)
        self.spans_key, self.scorer = spans_key, scorer
        self._use([])

    def _use(self, patterns: list[tuple[str, str]]) -> None:
        self.patterns = patterns
        self._tagger: Tagger | None = None  # built on first use: it takes seconds

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        from ..rules.tagger import count_patterns
        from ..training.examples import doc_to_sample

        self._use(count_patterns((doc_to_sample(example.y) for example in get_examples()), self.cfg["threshold"]))

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        from ..rules.tagger import RuleTagger, division_patterns

        if self._tagger is None:
            patterns = (division_patterns() if self.cfg["divisions"] else []) + self.patterns
            if self.cfg["commonest_label"]:  # or the entity ruler picks any one of a text's labels
                patterns = list(dict(patterns).items())
            self._tagger = RuleTagger(patterns, regular_expressions=self.cfg["regular_expressions"])
        return self._tagger.tag(texts)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack({"patterns": self.patterns})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AddressRuler":
        self._use(
            [(text, label) for text, label in storage.unpack(bytes_data, "address ruler", ["patterns"])["patterns"]]
        )
        return self
