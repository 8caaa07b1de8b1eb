"""Order messages, as they are pasted from shops, chats and spreadsheets."""

from random import Random

from ...elements import DIVISION_LABELS
from ..sample import Sample
from .addresses import full_address
from .grammar import Scope
from .lexicon import load_grammar
from .pieces import PLAIN, SEPARATORS, Piece, still_open, to_pieces, to_sample
from .regions import draw_path

_FIELD_ORDERS = [
    fields.split()
    for fields, weight in {
        "name phone address": 32, "address name phone": 24, "name address phone": 9, "address phone name": 9,
        "phone name address": 5, "phone address name": 4, "address phone": 4, "phone address": 3,
        "address name": 5, "name address": 5, "name phone": 2, "phone name": 1, "name": 1, "phone": 1,
    }.items()
    for _ in range(weight)
]  # fmt: skip
_OPTIONAL_FIELDS = (("postcode", 0.12), ("idcard", 0.04), ("note", 0.16), ("extra", 0.17), ("extra", 0.06))


def order_message(address: Sample, rng: Random) -> Sample:
    """The address among contacts and shop talk. One message in twenty has contacts alone, and a few have two orders."""
    grammar, scope = load_grammar(), Scope(rng.random)
    writer, address_pieces = _OrderWriter(rng), to_pieces(address)
    pieces = [(grammar.text("opening", scope), PLAIN)] if rng.random() < 0.18 else []
    pieces += writer.order(address_pieces)
    if rng.random() < 0.04:
        pieces.append((rng.choice(("\n", "\n", "\n\n", "；", "\n2.", "\n2、", "\n-----\n", " 另一个寄：")), PLAIN))
        pieces += writer.order(full_address(draw_path(rng), rng))
    draw = rng.random()
    if draw < 0.08 and pieces[-1][1] != "other":  # after a note, thanks would be part of it
        pieces.append((grammar.text("gap", scope) + grammar.text("closing", scope), PLAIN))
    elif draw > 0.95:
        pieces.append((rng.choice("。\n ，；"), PLAIN))
    return to_sample(pieces, still_open(address, address_pieces))


class _OrderWriter:
    """Writes orders in one layout: the same fields, field labels and separators."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.grammar, self.scope = rng, load_grammar(), Scope(rng.random)
        draw = rng.random()
        self.label_chance = 0.0 if draw < 0.56 else 0.45 if draw < 0.72 else 1.0
        self.gap_rule = "line_gap" if self.label_chance == 1 else "field_gap"
        self.gap = self.text(self.gap_rule)
        self.gap_change_chance = 0.6 if rng.random() < 0.35 else 0.0
        self.colon = self.text("colon") if self.label_chance else ""
        self.brackets = rng.choice(("【】", "[]")) if rng.random() < 0.04 else ""
        self.tag = self.text("tag") if rng.random() < 0.05 else ""
        self.fields = list(rng.choice(_FIELD_ORDERS))
        for field, chance in _OPTIONAL_FIELDS:
            if rng.random() < chance:
                is_last = rng.random() < (0.75 if field == "note" else 0.35)
                self.fields.insert(len(self.fields) if is_last else rng.randint(0, len(self.fields)), field)

    def text(self, rule: str) -> str:
        return self.grammar.text(rule, self.scope)

    def order(self, address: list[Piece]) -> list[Piece]:
        pieces: list[Piece] = []
        previous = ""
        for field in self.fields:
            heading = self.heading(field) if field != "extra" and self.rng.random() < self.label_chance else ""
            value = self.address(address) if field == "address" else self.value(field, bool(heading))
            if heading and field == "address" and self.rng.random() < 0.3:
                heading, value = self.split_address(heading, value)
            if heading:
                value = [(heading, PLAIN), *value]
            if pieces and value:
                self.separate(pieces, value, needs_gap="extra" in (field, previous))
            pieces += value
            previous = field
        return pieces

    def heading(self, field: str) -> str:
        label = self.text(field + "_label")
        return self.brackets[0] + label + self.brackets[1] if self.brackets else label + self.colon

    def separate(self, pieces: list[Piece], value: list[Piece], needs_gap: bool) -> None:
        """Put a separator at the end of `pieces`, or at the start of `value` if that is a note."""
        gap = self.text(self.gap_rule) if self.rng.random() < self.gap_change_chance else self.gap
        (last, last_label), (first, first_label) = pieces[-1], value[0]
        if not gap and (needs_gap or self.runs_together(last[-1:] + first[:1], {last_label, first_label})):
            gap = self.text("gap")
        if first_label == "other" and gap.strip() and "\n" not in gap:
            punctuation = gap.lstrip()
            value[0] = (punctuation + first, "other")
            gap = gap[: -len(punctuation)]
        if gap:
            pieces.append((gap, PLAIN))

    def runs_together(self, seam: str, labels: set[str]) -> bool:
        """Whether no reader could find this boundary. A mobile number's length shows it, so some of those stay."""
        return seam.isascii() and seam.isalnum() and ("phone" not in labels or self.rng.random() < 0.5)

    def value(self, field: str, has_heading: bool) -> list[Piece]:
        if field == "name":
            return self.name(has_heading)
        if field == "phone":
            return self.phone()
        return [(self.text(field), {"note": "other", "extra": PLAIN}.get(field, field))]

    def name(self, has_heading: bool) -> list[Piece]:
        draw = self.rng.random()
        pieces = [(self.text("nickname" if has_heading and self.rng.random() < 0.12 else "name"), "name")]
        if self.tag:
            pieces.append((self.tag, PLAIN))
        elif draw < (0.04 if has_heading else 0.13):
            pieces.append((self.text("after_name"), PLAIN))
        elif draw > 0.97 and not has_heading:
            pieces.insert(0, (self.text("before_name"), PLAIN))
        elif draw > 0.955:
            opening, closing = self.rng.choice(("()", "（）", "【】", '""', ("(", "收)")))
            pieces = [(opening, PLAIN), *pieces, (closing, PLAIN)]
        return pieces

    def phone(self) -> list[Piece]:
        pieces, draw = [(self.text("phone"), "phone")], self.rng.random()
        if draw < 0.03:
            pieces += [(self.text("second_phone"), PLAIN), (self.text("phone"), "phone")]
        elif draw < 0.05:
            pieces.append((self.text("after_phone"), PLAIN))
        elif draw < 0.065:
            pieces = [("(", PLAIN), *pieces, (")", PLAIN)]
        return pieces

    def address(self, address: list[Piece]) -> list[Piece]:
        return [*address, (self.tag, PLAIN)] if self.tag else list(address)

    def split_address(self, heading: str, address: list[Piece]) -> tuple[str, list[Piece]]:
        """The divisions under one field label and the rest under another, if the address has both."""
        cut = next((at for at, (_, label) in enumerate(address) if label and label not in DIVISION_LABELS), 0)
        region = address[:cut]
        if region and not region[-1][1] and not region[-1][0].strip(SEPARATORS):
            region.pop()
        if not any(label for _, label in region) or address[cut][1] == "other":
            return heading, address
        return self.heading("region"), [*region, (self.gap + self.heading("detail"), PLAIN), *address[cut:]]
