"""Shopping baskets: a confident rule may only be pointing at a popular item."""

from pages.baskets.lesson import Baskets

__all__ = ["Baskets"]
