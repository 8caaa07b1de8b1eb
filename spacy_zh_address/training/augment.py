"""Variations of a labelled address, in the ways that real input differs from a clean corpus.

Width, case, digits and traditional characters are left alone: `normalize.mask` folds them before any model.
"""

from random import Random

from ..divisions.names import short_names
from ..elements import DIVISION_LABELS, NOT_PLACES
from .generator.grammar import Scope
from .generator.lexicon import load_grammar
from .generator.pieces import PLAIN, SEPARATORS, Piece, to_pieces, to_sample
from .generator.regions import draw_levels, draw_path, relabel_municipalities, spell
from .sample import Sample

_ESTATE_ENDINGS = ("小区", "花园", "家园", "苑", "公寓", "新村", "嘉园", "华庭", "公馆", "宿舍", "家属院")
_BUILDING_ENDINGS = ("大厦", "大楼", "写字楼", "商务楼", "国际", "商务中心")


def vary(sample: Sample, rng: Random) -> Sample:
    """The address with a few random changes, or with none. Its elements below the divisions all stay as they are."""
    if not sample.spans:
        return sample
    pieces = to_pieces(sample)
    if rng.random() < 0.5:
        pieces = _vary_divisions(pieces, rng)
    if rng.random() < 0.3:
        pieces += _room(pieces, rng)
    if rng.random() < 0.27:
        pieces = _separated(pieces, rng)
    # Unlabelled words at the end may be a note already.
    if rng.random() < 0.12 and pieces[-1][1] not in (PLAIN, "other"):
        pieces += load_grammar().pieces("noted", Scope(rng.random))
    return to_sample(pieces, sample.open_labels)


def _vary_divisions(pieces: list[Piece], rng: Random) -> list[Piece]:
    cut = _prefix_length(pieces)
    prefix, rest = pieces[:cut], pieces[cut:]
    draw = rng.random()
    if not prefix:
        if draw < 0.4 or not rest[0][1] or any(label in DIVISION_LABELS or label in NOT_PLACES for _, label in rest):
            return pieces
        prefix = spell(draw_path(rng, mainland=True), draw_levels(rng), rng)
    elif draw < 0.55:
        prefix = _from_elsewhere(prefix, rng)
    elif draw < 0.7:
        prefix = _dropped(prefix, rng, keep_one=not any(label for _, label in rest))
    elif draw < 0.82:
        divisions = [piece for piece in prefix if piece[1]]
        start = rng.randrange(len(divisions))
        prefix = prefix[: prefix.index(rng.choice(divisions[start:])) + 1] + divisions[start:]
    else:
        prefix = [_shortened(piece, rng) if piece[1] and rng.random() < 0.6 else piece for piece in prefix]
    return relabel_municipalities(prefix) + rest


def _prefix_length(pieces: list[Piece]) -> int:
    """How many pieces the opening divisions take, with the separators among them."""
    length = 0
    for index, (text, label) in enumerate(pieces):
        if label in DIVISION_LABELS:
            length = index + 1
        elif label or text.strip(SEPARATORS) not in ("", "中国"):
            break
    return length


def _from_elsewhere(prefix: list[Piece], rng: Random) -> list[Piece]:
    """Divisions from anywhere on the mainland: at the same levels, or from the province down to the same depth."""
    levels = "".join({label[0] for _, label in prefix if label})
    if rng.random() < 0.4:
        levels = "pcdt"[: max(map("pcdt".index, levels)) + 1]
    return spell(draw_path(rng, mainland=True), levels, rng)


def _dropped(prefix: list[Piece], rng: Random, keep_one: bool) -> list[Piece]:
    """The prefix without its first divisions, or without one in the middle."""
    divisions = [piece for piece in prefix if piece[1]]
    if len(divisions) > 2 and rng.random() < 0.3:
        del divisions[rng.randrange(1, len(divisions) - 1)]
        return divisions
    return divisions[min(rng.randint(1, len(divisions)), len(divisions) - keep_one) :]


def _shortened(piece: Piece, rng: Random) -> Piece:
    text, label = piece
    shorts = () if "辖" in text else short_names(text)  # a filler such as 市辖区 has no short form
    return (rng.choice(shorts), label) if shorts else piece


def _room(pieces: list[Piece], rng: Random) -> list[Piece]:
    """What could follow the last element, down to the room. Nothing where no room fits."""
    text, label = pieces[-1]
    if text[-1].isascii() or any(label in ("roomno", "detail") for _, label in pieces):
        return []
    if label in ("houseno", "cellno", "floorno"):
        rule = "after_" + label
    elif label == "roadno" and rng.random() < 0.5:
        rule = "after_roadno"
    elif label in ("poi", "subpoi") and text.endswith(_ESTATE_ENDINGS):
        rule = "after_estate"
    elif label == "poi" and text.endswith(_BUILDING_ENDINGS):
        rule = "after_building"
    else:
        return []
    return load_grammar().pieces(rule, Scope(rng.random))


def _separated(pieces: list[Piece], rng: Random) -> list[Piece]:
    """Separators after the divisions, as forms write them, or between any elements, as people do."""
    is_form = rng.random() < 0.55
    separator = load_grammar().text("separator" if is_form else "loose_separator", Scope(rng.random))
    chance = 1.0 if is_form or rng.random() < 0.25 else 0.35
    separated = pieces[:1]
    for (before, before_label), piece in zip(pieces, pieces[1:]):
        fits = before_label in DIVISION_LABELS or before == "中国" or (before_label != PLAIN and not is_form)
        joins_numbers = separator == "-" and before[-1].isascii()  # 3-501 would be one `detail`
        if fits and piece[1] not in (PLAIN, "other") and not joins_numbers and rng.random() < chance:
            separated.append((separator, PLAIN))
        separated.append(piece)
    return separated
