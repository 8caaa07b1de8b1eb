"""A fast, accurate parser of Chinese addresses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .address import Address
    from .display import render
    from .elements import Element
    from .parser import Parser, area, extract, parse, parse_many
    from .segmentation import segment
    from .tables.frames import parse_column
    from .tables.spark import spark_udf

__all__ = [
    "Address",
    "Element",
    "Parser",
    "area",
    "extract",
    "parse",
    "parse_column",
    "parse_many",
    "render",
    "segment",
    "spark_udf",
]

_MODULES = {
    "Address": "address",
    "Element": "elements",
    "parse_column": "tables.frames",
    "render": "display",
    "segment": "segmentation",
    "spark_udf": "tables.spark",
}


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline of any language, so nothing loads until it is asked for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{_MODULES.get(name, 'parser')}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
