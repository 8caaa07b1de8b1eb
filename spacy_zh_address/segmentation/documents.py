"""Words as a Doc, and the move of another Doc's annotations onto them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from spacy.attrs import DEP, ENT_ID, ENT_IOB, ENT_KB_ID, ENT_TYPE, IDX, LEMMA, LENGTH, POS, SENT_START, TAG
from spacy.tokens import Doc, Span, SpanGroup
from spacy.vocab import Vocab

from ..components.annotations import BEGIN, ELEMENTS, INSIDE, OUTSIDE

_CARRIED = [ENT_IOB, SENT_START, ENT_TYPE, ENT_KB_ID, ENT_ID]
_OF_ONE_TOKEN = [TAG, POS, DEP, LEMMA]
_NO_SENTENCE_START = 2**64 - 1  # -1, as `to_array` gives it


def split_at(text: str, ends: Sequence[int]) -> list[str]:
    return [text[start:end] for start, end in zip([0, *ends], ends)]


def make_doc(vocab: Vocab, text: str, ends: Sequence[int]) -> Doc:
    """One token for each word. Blanks are tokens too, so that the tokens are exactly the words of `segment`."""
    return Doc(vocab, split_at(text, ends), [False] * len(ends))


class Annotations:
    """What a Doc holds that outlives its tokens, and the `boundaries` that new tokens must keep for it."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, doc.text
        self.columns = doc.to_array([*_CARRIED, *_OF_ONE_TOKEN, IDX, LENGTH])
        if np.count_nonzero(self.columns[:, len(_CARRIED) : -2]):
            raise ValueError("New tokens would lose the old tags and parse. Put the segmenter before those pipes.")
        marks, sentence_starts, *_, self.starts, lengths = self.columns.T.tolist()
        self.boundaries = [at for element in doc.user_data.get(ELEMENTS, ()) for at in element[1:3]]
        self.groups = {key: list(group) for key, group in doc.spans.items()}
        self.boundaries += [
            at for spans in self.groups.values() for span in spans for at in (span.start_char, span.end_char)
        ]
        for start, length, mark, next_mark, opens in zip(self.starts, lengths, marks, [*marks[1:], 0], sentence_starts):
            if mark == BEGIN or opens == 1:
                self.boundaries.append(start)
            if mark in (BEGIN, INSIDE) and next_mark != INSIDE:
                self.boundaries.append(start + length)

    def on_words(self, ends: list[int]) -> Doc:
        old, new = self.doc, make_doc(self.doc.vocab, self.text, ends)
        starts = [0, *ends]
        if ends:
            new.from_array(_CARRIED, self._columns_for(starts[:-1]))
        for key, spans in self.groups.items():
            moved = []
            for span in spans:
                first, stop = bisect_left(starts, span.start_char), bisect_right(ends, span.end_char)
                moved.append(Span(new, first, max(first, stop), span.label, kb_id=span.kb_id, span_id=span.id))
            new.spans[key] = SpanGroup(new, name=old.spans[key].name, attrs=old.spans[key].attrs, spans=moved)
        new.user_data, new.cats, new._context = old.user_data, old.cats, old._context
        new.user_hooks, new.user_span_hooks = old.user_hooks, old.user_span_hooks
        new.user_token_hooks = old.user_token_hooks
        return new

    def _columns_for(self, starts: list[int]) -> np.ndarray:
        """Each word takes after the old token that it starts in."""
        if len(self.starts) == len(self.text):
            return self.columns[starts, : len(_CARRIED)]
        columns = self.columns[np.searchsorted(self.starts, starts, side="right") - 1]
        offsets = np.array(starts, np.uint64) - columns[:, -2]
        columns[(offsets > 0) & (columns[:, 0] == BEGIN), 0] = INSIDE
        columns[(offsets > 0) & (columns[:, 1] == 1), 1] = _NO_SENTENCE_START
        # A word in a token's trailing space is in no entity, unless the entity goes on after it.
        goes_on = np.append(columns[1:, 0] == INSIDE, False)
        outside = (offsets >= columns[:, -1]) & (columns[:, 0] == INSIDE) & ~goes_on
        columns[outside, 0], columns[outside, 2:] = OUTSIDE, 0
        return columns[:, : len(_CARRIED)]
