"""Decisions: the best action depends on what mistakes cost, not only on what is likely."""

from pages.decisions.lesson import Decisions

__all__ = ["Decisions"]
