"""Generated training text: nationwide addresses, order messages and prose. Each call is decided by its `rng`."""

from .addresses import generate_address
from .orders import order_message
from .prose import generate_prose, in_prose

__all__ = ["generate_address", "generate_prose", "in_prose", "order_message"]
