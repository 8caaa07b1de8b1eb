"""A fast, accurate parser of Chinese addresses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .address import Address
    from .display import render
    from .elements import Element
    from .parser import Parser, area, extract, parse, parse_many
    from .segmentation import segment
    from .segmentation.search import Analyzer, search_tokens
    from .segmentation.segmenter import Segmenter
    from .tables.frames import parse_column
    from .tables.spark import spark_udf

__all__ = [
    "Address",
    "Analyzer",
    "Element",
    "Parser",
    "Segmenter",
    "area",
    "extract",
    "parse",
    "parse_column",
    "parse_many",
    "render",
    "search_tokens",
    "segment",
    "spark_udf",
]

_MODULES = {
    "Address": "address",
    "Analyzer": "segmentation.search",
    "Element": "elements",
    "Segmenter": "segmentation.segmenter",
    "parse_column": "tables.frames",
    "render": "display",
    "search_tokens": "segmentation.search",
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
