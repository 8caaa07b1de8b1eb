"""A fast, accurate parser of Chinese addresses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .address import Address
    from .elements import Element
    from .parser import Parser, area, extract, parse, parse_many
    from .segmentation import segment

__all__ = ["Address", "Element", "Parser", "area", "extract", "parse", "parse_many", "segment"]

_MODULES = {"Address": "address", "Element": "elements", "segment": "segmentation"}


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline of any language, so nothing loads until it is asked for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_MODULES.get(name, 'parser')}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
