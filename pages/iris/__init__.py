"""Name that iris: a typed-in flower's species, with the reasons."""

from pages.iris.lesson import Iris

__all__ = ["Iris"]
