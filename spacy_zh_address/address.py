"""The result of parsing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .divisions.resolver import Candidate, Evidence
from .elements import Element
from .key import address_key


class Address(NamedTuple):
    """Every element of a text, and the divisions and contacts of its first address."""

    text: str
    elements: list[Element]
    # From here to `below`, the fields of a `Resolution`.
    province: str | None
    city: str | None
    district: str | None
    town: str | None
    province_code: str | None
    city_code: str | None
    district_code: str | None
    town_code: str | None
    code: str | None
    status: str
    candidates: Sequence[Candidate]
    rest: str
    standard: str
    evidence: Sequence[Evidence]
    below: Sequence[Element]  # the elements that the divisions do not account for
    name: str | None
    phone: str | None
    postcode: str | None
    idcard: str | None
    note: str | None

    def key(self) -> str:
        """Equal for two spellings of one address, and different for two doors."""
        return address_key(self)

    def to_dict(self) -> dict[str, Any]:
        """The attributes as plain JSON types."""
        fields = self._asdict()
        del fields["below"]
        fields["elements"] = [{**element._asdict(), "value": element.value} for element in self.elements]
        fields["candidates"] = [candidate._asdict() for candidate in self.candidates]
        fields["evidence"] = [evidence._asdict() for evidence in self.evidence]
        return fields

    @classmethod
    def from_plain(cls, values: Sequence[Any]) -> "Address":
        """Undo serialisation, which turns named tuples into plain sequences."""
        plain: Any = cls(*values)
        return plain._replace(
            elements=list(map(Element._make, plain.elements)),
            candidates=tuple(map(Candidate._make, plain.candidates)),
            evidence=tuple(map(Evidence._make, plain.evidence)),
            below=tuple(map(Element._make, plain.below)),
        )
