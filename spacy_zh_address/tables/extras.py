"""Importing the libraries that come with an extra."""

from importlib import import_module
from typing import Any


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        message = f"This needs {error.name}, from the `{extra}` extra: pip install 'zh-address[{extra}]'"
        raise ModuleNotFoundError(message, name=error.name) from None
