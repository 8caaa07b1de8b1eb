"""Bare addresses from the whole country."""

from random import Random

from ..sample import Sample
from .grammar import Scope
from .lexicon import load_grammar
from .pieces import Piece, to_sample
from .regions import Path, draw_levels, draw_path, relabel_municipalities, spell

_LEVELS_ALONE = ("p", "c", "c", "d", "d", "d", "pc", "pc", "cd", "cd", "pd", "pcd", "pcd", "pcdt", "dt")


def generate_address(rng: Random) -> Sample:
    """One address with no contacts, note or separators: `augment.vary` and the other generators add those."""
    path = draw_path(rng)
    if rng.random() < 0.07:
        return to_sample(spell(path, rng.choice(_LEVELS_ALONE), rng))
    return to_sample(full_address(path, rng))


def full_address(path: Path, rng: Random) -> list[Piece]:
    """An address that goes below its divisions."""
    region, draw = path.region, rng.random()
    pieces = [] if draw < 0.14 else spell(path, draw_levels(rng), rng)
    if draw > 0.95:  # a form's divisions, followed by a line in which the customer typed them again
        pieces += spell(path, draw_levels(rng), rng)
        pieces = relabel_municipalities(pieces)
    elif draw > 0.91 and region.zones:
        pieces = spell(path, rng.choice(("pc", "pc", "c", "pcd")), rng)
        pieces.append((rng.choice(region.zones), "devzone"))
        if path.town and rng.random() < 0.25:
            pieces.append((path.town.name, "town"))
    is_rural = path.town is not None and not path.town.name.endswith("街道") and rng.random() < 0.5
    rule = region.style or ("rural" if is_rural else "urban")
    return pieces + load_grammar().pieces(rule, Scope(rng.random, path.names()))
