"""Kernels of the transition system: states, their scores, and beam search with early update.

A state stands before a character, and is a row of six numbers. Its actions are JOIN (append) and CUT (separate).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..models.gazetteer import GOLDEN, bucket, extend_hash
from ..models.kernels import Floats, Ints, inline, kernel
from ..models.products import pack, product
from ..models.products import windows as scaled_rows
from ..normalize import Codes
from .batches import CUT, JOIN, OPEN, Cuts
from .tagging import TAGS

States = NDArray[np.int64]

# The next character; the partial word's first character; the table rows of the last two words and of the partial word.
NEXT, FIRST, SECOND_LAST_WORD, LAST_WORD, PARTIAL_WORD, _HASH = range(6)
LENGTHS = 8  # longer partial words share an embedding
_MARGIN = np.float32(0.5)  # by which the right path must beat another, for each action in which they differ


class Weights(NamedTuple):
    words: Floats  # (2 ** bits, word_width); row 0 stands for no word
    lengths: Floats
    word_weights: Floats
    word_bias: Floats
    partial_weights: Floats
    partial_bias: Floats
    state_weights: Floats
    state_bias: Floats
    action_weights: Floats
    action_bias: Floats


@inline
def _start(state: States, codes: Codes, at: int, word_rows: Ints) -> None:
    state[NEXT], state[FIRST], state[SECOND_LAST_WORD], state[LAST_WORD], state[_HASH] = at, at, 0, 0, 0
    _advance(state, JOIN, codes, word_rows, state)


@kernel
def _advance(state: States, action: int, codes: Codes, word_rows: Ints, result: States) -> None:
    at, first, second_last, last, key = (
        state[NEXT],
        state[FIRST],
        state[SECOND_LAST_WORD],
        state[LAST_WORD],
        state[_HASH],
    )
    if action == CUT:
        first, second_last, last, key = at, last, state[PARTIAL_WORD], 0
    result[NEXT], result[FIRST], result[SECOND_LAST_WORD], result[LAST_WORD] = at + 1, first, second_last, last
    if at < len(codes):
        result[_HASH] = extend_hash(np.uint64(key), codes[at])
        result[PARTIAL_WORD] = word_rows[_word_row(result[_HASH], len(word_rows))]


@inline
def _word_row(key: Any, rows: int) -> int:
    return 1 + bucket(extend_hash(np.uint64(key), GOLDEN), 32) % (rows - 1)


@kernel
def rows_of_words(codes: Codes, cuts: Cuts, rows: int) -> Ints:
    """The table row of each word."""
    found, key, word = np.empty(np.count_nonzero(cuts), np.int32), np.uint64(0), -1
    for t in range(len(codes)):
        if cuts[t]:
            key, word = np.uint64(0), word + 1
        key = extend_hash(key, codes[t])
        found[word] = _word_row(key, rows)
    return found


@inline
def _put(target: Floats, offset: int, source: Floats) -> int:
    place = target[offset:]
    for j in range(len(source)):
        place[j] = source[j]
    return offset + len(source)


@kernel
def pack_layers(weights: Weights) -> Any:
    return (
        pack(weights.word_weights, weights.word_bias),
        pack(weights.partial_weights, weights.partial_bias),
        pack(weights.state_weights, weights.state_bias),
        pack(weights.action_weights, weights.action_bias),
    )


@kernel
def _affine(x: Floats, layer: Any) -> Floats:
    """Each state is scaled by itself, so that its score does not depend on the others in the beam."""
    return product(scaled_rows(x, np.ones(len(x), np.int32), 0), layer)


@kernel
def score_states(
    states: States, embeddings: Floats, windows: Floats, weights: Weights, layers: Any
) -> tuple[Floats, ...]:
    """The two actions' scores (states, 2), and then the input of each of the four layers, for the backward pass."""
    count, zero = len(states), np.float32(0)
    words = np.empty((count, len(weights.word_weights)), np.float32)
    partial = np.empty((count, len(weights.partial_weights)), np.float32)
    for k in range(count):
        at, first = states[k, NEXT], states[k, FIRST]
        offset = _put(words[k], 0, weights.words[states[k, SECOND_LAST_WORD]])
        _put(words[k], offset, weights.words[states[k, LAST_WORD]])
        offset = _put(partial[k], 0, embeddings[first])
        offset = _put(partial[k], offset, embeddings[at - 1])
        offset = _put(partial[k], offset, weights.lengths[min(at - first, LENGTHS) - 1])
        _put(partial[k], offset, weights.words[states[k, PARTIAL_WORD]])
    from_words = _affine(words, layers[0])
    from_partial = _affine(partial, layers[1])
    both = np.empty((count, len(weights.state_weights)), np.float32)
    for k in range(count):
        _put(both[k], _put(both[k], 0, from_words[k]), from_partial[k])
    both = np.maximum(both, zero)
    hidden = _affine(both, layers[2])
    for k in range(count):
        # The window's share of the hidden layer is the same for every state, so the encoder has computed it.
        window, row = windows[states[k, NEXT], TAGS:], hidden[k]
        for j in range(len(row)):
            row[j] = max(row[j] + window[j], zero)
    return _affine(hidden, layers[3]), words, partial, both, hidden


@kernel
def search(
    codes: Codes,
    lengths: Ints,
    fixed: Cuts,
    right: Cuts,
    embeddings: Floats,
    windows: Floats,
    weights: Weights,
    word_rows: Ints,
    size: int,
) -> tuple[Cuts, NDArray[np.bool_]]:
    """The best path's cuts. `right` is empty, except in training.

    There, wrong actions get a margin, and the search stops early once the right path has left the beam. It keeps the
    best path so far, marks the place in the second result, and goes on from the right state.
    """
    layers = pack_layers(weights)
    cuts, stopped = np.ones_like(fixed), np.zeros(len(fixed), np.bool_)
    origins = np.empty((len(fixed), size), np.int16)  # of each state: twice its parent's rank, plus its action
    states, following, right_state = np.empty((size, 6), np.int64), np.empty((size, 6), np.int64), np.empty(6, np.int64)
    scores, new_scores = np.zeros(size, np.float32), np.zeros(size, np.float32)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        if not length:
            continue
        _start(states[0], codes, start, word_rows)
        _start(right_state, codes, start, word_rows)
        count, right_rank, settled, scores[0] = 1, 0, start, 0
        for t in range(start + 1, stop):
            actions = score_states(states[:count], embeddings, windows, weights, layers)[0]
            kept = 0
            for origin in range(2 * count):
                parent, action = origin // 2, origin % 2
                if fixed[t] != OPEN and fixed[t] != action:
                    continue
                score = scores[parent] + actions[parent, action]
                score += windows[t - 1, 2 * (states[parent, FIRST] == t - 1) + action]
                if t + 1 == stop:
                    score += windows[t, 2 * action + CUT]
                if len(right) and action != right[t]:
                    score += _MARGIN
                kept = _insert(new_scores, origins[t], kept, score, origin)
            right_origin, right_rank = 2 * right_rank + (right[t] if len(right) else 0), -1
            for rank in range(kept):
                origin = origins[t, rank]
                _advance(states[origin // 2], np.int64(origin % 2), codes, word_rows, following[rank])
                scores[rank] = new_scores[rank] - new_scores[0]
                if origin == right_origin:
                    right_rank = rank
            states, following, count = following, states, kept
            if len(right):
                _advance(right_state, np.int64(right[t]), codes, word_rows, right_state)
                stopped[t] = right_rank < 0
            if stopped[t] or t + 1 == stop:
                rank = 0
                for back in range(t, settled, -1):
                    rank, cuts[back] = origins[back, rank] // 2, origins[back, rank] % 2
                _put(states[0], 0, right_state)
                count, right_rank, settled = 1, 0, t
    return cuts, stopped


@inline
def _insert(scores: Floats, origins: Any, count: int, score: Any, origin: int) -> int:
    """Put a candidate in its place among the best so far, and give their new number."""
    place = count
    while place and scores[place - 1] < score:
        if place < len(scores):
            scores[place], origins[place] = scores[place - 1], origins[place - 1]
        place -= 1
    if place < len(scores):
        scores[place], origins[place] = score, origin
    return min(count + 1, len(scores))


@kernel
def differences(
    codes: Codes, lengths: Ints, right: Cuts, found: Cuts, stopped: NDArray[np.bool_], word_rows: Ints
) -> tuple[States, Ints]:
    """Where the path found and the right one differ: the states, and the actions, in pairs with the right one last."""
    states, actions, count = np.empty((2 * len(codes), 6), np.int64), np.empty(2 * len(codes), np.int32), 0
    found_state, right_state = np.empty(6, np.int64), np.empty(6, np.int64)
    stop = 0
    for length in lengths:
        start, stop = stop, stop + length
        _start(found_state, codes, start, word_rows)
        _start(right_state, codes, start, word_rows)
        for t in range(start + 1, stop):
            differs = found[t] != right[t]
            for field in range(6):
                differs |= found_state[field] != right_state[field]
                states[count, field], states[count + 1, field] = found_state[field], right_state[field]
            actions[count], actions[count + 1] = found[t], right[t]
            count += 2 * differs
            _advance(found_state, np.int64(found[t]), codes, word_rows, found_state)
            _advance(right_state, np.int64(right[t]), codes, word_rows, right_state)
            if stopped[t]:
                _put(found_state, 0, right_state)
    return states[:count], actions[:count]
