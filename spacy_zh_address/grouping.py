"""Which elements belong to which address, in a text that may hold several."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from .contacts import headings
from .elements import DETAIL_RANK, DIVISION_RANKS, NOT_PLACES, Element
from .nesting import are_apart, are_peers
from .normalize import fold
from .prose import FULL_DIVISION

_NAMED = frozenset([*DIVISION_RANKS, "devzone", "community", "road", "poi"])  # what an address can begin with
_NUMBERED = frozenset(["roadno", "houseno", "cellno", "floorno", "roomno", "detail", "village_group"])
_STREET = _NUMBERED | {"road"}
_BRACKETS = frozenset("()（）")
_FORM_GAPS = frozenset(" ,，-/")

_CONTACT = "☎"  # stands for a contact or a note in the text between two places
_WORDS = re.compile(r"[^\W_]")
_FILLER = re.compile(rf"{headings.ANY.pattern}|中国|其[它他]区|市辖区|(?:省份?|城?市|区/?县?|街道|乡镇) ?:|收")
_CLAUSE_END = re.compile(r"[,;。!?\n]")
_LISTING = re.compile(r"[、;\n和及与或至到往☎]")
_NOT_WITHIN_A_NAME = re.compile(f"{_LISTING.pattern}|{_CLAUSE_END.pattern}")
_CONJUNCTION = re.compile(r"[和及与或]|以及|或者|\w{0,2}[到至往]")
_ASIDE = re.compile(r"[^\W\d]{0,3}[()][^\W\d]{0,3}")
_AFTER_ADDRESS = headings.ending(headings.ADDRESS)
_PARTY = re.compile(f"{headings.RECIPIENT}|{headings.SENDER}")
_BLANK_LINE = re.compile(r"\n(?: ?\n|[-=*_]{3})")
_LONGEST_NAME = 6  # in elements, of a body's name before its address
_FARTHEST_PART = 12  # in words, between two parts of one address
_FARTHEST_CONTACT = 150  # in characters, from the next element of its group


def split_addresses(text: str, elements: list[Element]) -> list[list[Element]]:
    """One group for each address, with its contacts and notes. Stray words, and contacts far from any, come last."""
    return [elements] if _is_plainly_one(text, elements) else _split(text, elements)


def _is_plainly_one(text: str, elements: list[Element]) -> bool:
    """A quick test that most single addresses pass: the elements go from large to small, with next to no gaps."""
    previous, position = -1, elements[0][1] if elements else 0
    for label, start, end, written, _ in elements:
        rank = DIVISION_RANKS.get(label, DETAIL_RANK)
        if start != position:
            gap = text[position:start]
            if not (
                (gap in _FORM_GAPS and (previous < DETAIL_RANK or label not in _NAMED))
                or (gap in _BRACKETS and rank == DETAIL_RANK)
                or (gap == "与" and label == "road" and text[position - 1] in "路街道巷线")  # a crossing
            ):
                return False
            if previous == 0 and label == "city" and len(elements) == 2:  # 北京 上海
                return False
        # Divisions may come again, before any detail.
        if (
            rank <= previous
            and rank != DETAIL_RANK
            and (previous == DETAIL_RANK or written not in text[max(start - 30, 0) : start])
        ):
            return False
        previous, position = rank, end
    return True


def is_address(group: Sequence[Element]) -> bool:
    """Whether the group names a place or numbers a door. A lone 附近 or 三楼 does not, nor the 四川 of 四川话."""
    if len(group) == 1 and group[0].label in DIVISION_RANKS:
        return not _is_short_division(group[0])
    labels = [element.label for element in group]
    return not _NAMED.isdisjoint(labels) or "detail" in labels or len(_NUMBERED.intersection(labels)) > 1


class _Stretch:
    """Place elements that belong together."""

    def __init__(self, gap: str) -> None:
        self.gap = gap  # the folded text between the previous place and the first of these, without contacts
        self.elements: list[Element] = []
        self.names: dict[str, set[str]] = {}  # by label; a division by its first two characters
        self.has_details = False

    def add(self, element: Element) -> None:
        self.elements.append(element)
        is_division = element.label in DIVISION_RANKS
        self.names.setdefault(element.label, set()).add(element.text[:2] if is_division else element.text)
        self.has_details = self.has_details or not is_division

    def shares(self, other: "_Stretch", label: str) -> bool:
        return label in self.names and label in other.names and not self.names[label].isdisjoint(other.names[label])

    def contradicts(self, other: "_Stretch", label: str) -> bool:
        return label in self.names and label in other.names and self.names[label].isdisjoint(other.names[label])

    def has_any(self, labels: Collection[str]) -> bool:
        return any(label in labels for label in self.names)


def _split(text: str, elements: list[Element]) -> list[list[Element]]:
    # Bare divisions belong to what follows them sooner than to what went before.
    stretches = _join(_stretches(text, elements), lambda left, right: not left.has_details and _continues(left, right))
    addresses = _join(stretches, _continues)
    misread = [[address.elements.pop(0)] for address in addresses if _opens_with_a_far_name(address.elements)]
    if len(addresses) < 2 and not misread and elements[-1].end - elements[0].start <= _FARTHEST_CONTACT:
        return [elements]
    groups = [address.elements for address in addresses if is_address(address.elements)]
    strays = [address.elements for address in addresses if not is_address(address.elements)]
    if not groups:
        groups, strays = strays[:1], strays[1:]
    if not groups:
        return [elements]
    contacts = [element for element in elements if element.label in NOT_PLACES]
    _share_contacts(text, groups, contacts)
    taken = {element.start for group in groups for element in group}
    left = [element for element in contacts if element.start not in taken]
    return groups + strays + misread + [left] * bool(left)


def _opens_with_a_far_name(elements: list[Element]) -> bool:
    """Whether the first division is only a part of a name, as 北京 is in 北京某某公司上海市闵行区."""
    first, *others = elements[: _LONGEST_NAME + 1]
    seat = next((element for element in others if element.label in DIVISION_RANKS or element.label in _STREET), None)
    if seat is None or seat is others[0] or seat.label not in DIVISION_RANKS:
        return False
    return _is_short_division(first) and are_apart(first.text, seat.text)


def _is_short_division(element: Element) -> bool:
    return element.label in DIVISION_RANKS and not FULL_DIVISION.fullmatch(fold(element.text))


def _join(stretches: Iterable[_Stretch], belong_together: Callable[[_Stretch, _Stretch], bool]) -> list[_Stretch]:
    joined: list[_Stretch] = []
    for stretch in stretches:
        if joined and belong_together(joined[-1], stretch):
            for element in stretch.elements:
                joined[-1].add(element)
        else:
            joined.append(stretch)
    return joined


def _stretches(text: str, elements: list[Element]) -> Iterator[_Stretch]:
    """The places, cut wherever another address could begin."""
    stretch, gap, position = _Stretch(""), "", elements[0].start
    for element in elements:
        gap += text[position : element.start]
        position = element.end
        if element.label in NOT_PLACES:
            gap += _CONTACT
            continue
        if stretch.elements and _may_begin(stretch, gap, element):
            yield stretch
            stretch = _Stretch(_fold_gap(gap))
        stretch.add(element)
        gap = ""
    if stretch.elements:
        yield stretch


def _fold_gap(gap: str) -> str:
    return fold(gap.replace("\r\n", "\n"))


def _may_begin(stretch: _Stretch, gap: str, element: Element) -> bool:
    previous, label = stretch.elements[-1].label, element.label
    if len(gap) > 3 or (label in DIVISION_RANKS and _CONJUNCTION.fullmatch(gap)):
        return True
    if previous in DIVISION_RANKS:
        if label == "city" and gap and are_peers(stretch.elements[-1].text, element.text):
            return True
        return label in DIVISION_RANKS and DIVISION_RANKS[label] <= DIVISION_RANKS[previous]
    return label in _NAMED and bool(gap or label in DIVISION_RANKS)


def _continues(address: _Stretch, stretch: _Stretch) -> bool:
    """Whether the stretch is more of the address before it."""
    gap, first = stretch.gap, stretch.elements[0].label
    words = len(_WORDS.findall(_FILLER.sub("", gap))) if gap else 0
    is_prose = words > 1 and _CLAUSE_END.search(gap) is not None
    if first not in _NAMED:
        return words <= _FARTHEST_PART and not (is_prose and "。" in gap)
    if first in DIVISION_RANKS and _CONJUNCTION.fullmatch(gap):
        return False
    if _ASIDE.fullmatch(gap):
        return True
    if first in DIVISION_RANKS and words <= _FARTHEST_PART and _is_name_before(address, stretch):
        return True
    if _lies_elsewhere(address, stretch, words):
        return False
    if not address.has_details and headings.follows(_AFTER_ADDRESS, gap, len(gap)):
        return words <= _FARTHEST_CONTACT  # a form's 详细地址, perhaps with other fields before it
    is_only_a_name = not address.has_any(DIVISION_RANKS) and not address.has_any(_NUMBERED)
    if (
        is_only_a_name
        and first in DIVISION_RANKS
        and _CONTACT in gap
        and "。" not in gap
        and words <= _FARTHEST_CONTACT
    ):
        return True  # a firm's name above the recipient's details
    if is_prose or words > _FARTHEST_PART or (address.has_details and (_PARTY.search(gap) or _BLANK_LINE.search(gap))):
        return False
    if not address.has_details or not stretch.has_details:
        return True
    return not _is_another_door(address, stretch)


def _is_name_before(address: _Stretch, stretch: _Stretch) -> bool:
    """Whether the address so far is a body named after a division, such as 新疆生产建设兵团, and now comes its seat."""
    gap, seat = stretch.gap, stretch.elements[0]
    if not address.has_details or address.has_any(_STREET) or len(address.elements) > _LONGEST_NAME:
        return False
    divisions = [element for element in address.elements if element.label in DIVISION_RANKS]
    if not divisions or _NOT_WITHIN_A_NAME.search(gap):
        return False
    if len(divisions) == 1 and not gap and _is_short_division(divisions[0]):
        return True  # a 北京某某公司 may be anywhere
    if are_apart(divisions[-1].text, seat.text):
        return False
    is_lower = all(DIVISION_RANKS[division.label] < DIVISION_RANKS[seat.label] for division in divisions)
    return is_lower or (gap.isalpha() and stretch.has_any(_STREET) and address.shares(stretch, divisions[-1].label))


def _lies_elsewhere(address: _Stretch, stretch: _Stretch, words: int) -> bool:
    """Whether the stretch begins with other divisions than the address's."""
    if stretch.elements[0].label not in DIVISION_RANKS:
        return False
    is_listed = bool(words > 1 or _LISTING.search(stretch.gap)) and not _FILLER.search(stretch.gap)
    is_a_pair = len(address.elements) == 1 and (is_listed or (stretch.gap and len(stretch.elements) == 1))
    if is_a_pair and are_peers(address.elements[0].text, stretch.elements[0].text):
        return True
    for label in ("town", "district", "city", "prov"):
        if address.shares(stretch, label):
            return False
        if address.contradicts(stretch, label):
            if is_listed or (address.has_details and stretch.has_details):
                return True
            # What is left is a form's divisions and then the customer's own, which may be older names or a part of
            # them (苏州市昆山市). The resolver weighs those, unless they are in two provinces or cities from the start.
            restarts = DIVISION_RANKS[stretch.elements[0].label] < DIVISION_RANKS.get(
                address.elements[-1].label, DETAIL_RANK
            )
            if restarts and label in ("prov", "city") and not address.shares(stretch, "prov"):
                return True
    return False


def _is_another_door(address: _Stretch, stretch: _Stretch) -> bool:
    """Both go below the divisions, and their divisions agree."""
    gap, first = stretch.gap, stretch.elements[0].label
    restarts = first in ("prov", "city", "district") and address.has_any(DIVISION_RANKS)
    if restarts and gap:
        return True
    if address.contradicts(stretch, "road") and "roadno" in address.names and "roadno" in stretch.names:
        return bool(gap) or restarts
    are_numbered_alike = any(label in address.names and label in stretch.names for label in _NUMBERED)
    return first in address.names and are_numbered_alike and _LISTING.search(gap) is not None


def _share_contacts(text: str, groups: list[list[Element]], contacts: list[Element]) -> None:
    """Add each contact and note to its address, unless it is far from all of them."""
    index = 0
    previous: list[Element] = []
    for group in [*groups, []]:
        start, end = (group[0].start, group[-1].end) if group else (len(text), len(text))
        between: list[Element] = []
        inside: list[Element] = []
        while index < len(contacts) and contacts[index].start < end:
            (between if contacts[index].start < start else inside).append(contacts[index])
            index += 1
        cut = _record_break(text, previous, between, start) if previous and group else len(between) * (not group)
        if previous:
            previous += _near(between[:cut], previous[-1])
        if group:
            group[:] = sorted(
                [*_near(between[cut:][::-1], group[0]), *group, *inside], key=lambda element: element.start
            )
        previous = group


def _near(contacts: list[Element], anchor: Element) -> list[Element]:
    """The contacts, going away from the anchor, up to the first long gap."""
    for count, contact in enumerate(contacts):
        if max(contact.start - anchor.end, anchor.start - contact.end) > _FARTHEST_CONTACT:
            return contacts[:count]
        anchor = contact
    return contacts


def _record_break(text: str, group: list[Element], between: list[Element], next_start: int) -> int:
    """How many of the contacts between two addresses are the first's: up to the strongest break, and one of a kind."""
    seen = {element.label for element in group} - {"other"}
    previous, best = group[-1], (-1, 0)
    for count, contact in enumerate([*between, None]):
        gap = _fold_gap(text[previous.end : contact.start if contact else next_start])
        best = max(best, (_break_strength(gap), count))
        if contact is None or (contact.label in seen and contact.label != previous.label):
            break
        if contact.label != "other":
            seen.add(contact.label)
        previous = contact
    return best[1]


def _break_strength(gap: str) -> int:
    if len(gap) > _FARTHEST_CONTACT:
        return 4
    return 3 if _BLANK_LINE.search(gap) else 2 if "\n" in gap else int("。" in gap or ";" in gap)
