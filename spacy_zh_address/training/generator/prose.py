"""Prose with an address in it, and prose without one."""

from collections.abc import Sequence
from random import Random

from ..sample import Sample
from .addresses import full_address
from .grammar import Scope
from .lexicon import load_grammar
from .pieces import PLAIN, Piece, still_open, to_pieces, to_sample
from .regions import draw_path

_SLOT = "slot"  # the label that the frames in data/prose.txt give to the place of an address


def in_prose(address: Sample, rng: Random, prose: Sequence[str] = ()) -> Sample:
    """The address in a sentence or a short paragraph. `prose` lends address-free sentences as further context."""
    grammar, scope = load_grammar(), Scope(rng.random)
    if prose and rng.random() < 0.4:
        frame = _borrowed_frame(prose, rng, scope)
    else:
        frame = grammar.pieces("in_prose", scope)
        if rng.random() < 0.15:
            frame.insert(0, (_sentence(prose, rng, scope), PLAIN))
        if rng.random() < 0.15 and frame[-1][0].endswith("。"):
            frame.append((_sentence(prose, rng, scope), PLAIN))
    # A delivery note has no place in a sentence, where it would read as the continuation.
    address_pieces = [piece for piece in to_pieces(address) if piece[1] != "other"]
    pieces: list[Piece] = []
    waiting = [address_pieces]
    for piece in frame:
        if piece[1] != _SLOT:
            pieces.append(piece)
        else:
            pieces += waiting.pop() if waiting else full_address(draw_path(rng), rng)
    return to_sample(pieces, still_open(address, address_pieces))


def generate_prose(rng: Random) -> Sample:
    """A sentence, a fragment or a table's placeholder, with no address and no contact in it."""
    return Sample(load_grammar().text("prose", Scope(rng.random)), [])


def _sentence(prose: Sequence[str], rng: Random, scope: Scope) -> str:
    return rng.choice(prose) if prose and rng.random() < 0.6 else load_grammar().text("whole_sentence", scope)


def _borrowed_frame(prose: Sequence[str], rng: Random, scope: Scope) -> list[Piece]:
    """The start of one real sentence and the end of another, cut anywhere or at a comma."""
    grammar = load_grammar()
    before, after = rng.choice(prose), rng.choice(prose)
    cut = rng.randint(0, min(len(before), 40))
    if rng.random() < 0.6:
        before = before[: before.rfind("，", 0, cut) + 1] + grammar.text("any_lead", scope)
    else:
        before = before[:cut] + rng.choice(("在", "于", "，", "到", "位于", "：", ""))
    cut = rng.randint(max(len(after) - 40, 0), len(after))
    draw = rng.random()
    if draw < 0.5:
        after = "，" + after[after.rfind("，", 0, cut) + 1 :]
    elif draw < 0.65:
        after = "。" + after
    else:
        after = rng.choice(("的", "的", "时", "是", "和", "等地", "", "", "")) + after[cut:]
    return [(before, PLAIN), ("", _SLOT), (after, PLAIN)]
