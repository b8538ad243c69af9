"""Endless practice problems. A kind, a seed and a number always give the same one.

>>> first = problem("conditional", seed=1)
>>> first.mark(str(first.answer)).right
True
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from bayes_core.checks import BayesError, check_whole
from bayes_core.practice import applications, events, tables
from bayes_core.practice.marking import Mark, Problem

__all__ = ["KINDS", "Mark", "Problem", "kind_at", "problem", "problem_set"]


class Kind(NamedTuple):
    label: str
    draw: Callable[[Random], Problem]


KINDS = {
    "conditional": Kind("Conditional probability", events.conditional_probability),
    "total": Kind("Total probability", tables.total_probability),
    "diagnostic": Kind("A diagnostic test", events.diagnostic_test),
    "hypotheses": Kind("Three hypotheses", tables.three_hypotheses),
    "observations": Kind("Two observations", tables.two_observations),
    "loss": Kind("Expected loss", applications.expected_loss),
    "baskets": Kind("Support, confidence, lift", events.basket_rule),
    "map": Kind("A MAP estimate", applications.map_estimate),
    "naive-bayes": Kind("Naive Bayes by hand", tables.naive_bayes),
}


def problem(kind: str, seed: int, number: int = 1) -> Problem:
    """Numbers are drawn again until no usual mistake could pass for the answer."""
    if kind not in KINDS:
        raise BayesError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}.")
    check_whole("seed", seed)
    check_whole("number", number, 1)
    chance = Random(f"{kind} {seed} {number}")
    while not (drawn := KINDS[kind].draw(chance)).is_fair():
        pass
    return drawn


def kind_at(number: int, kinds: Sequence[str] = ()) -> str:
    """The kinds take turns. With none named, all of them do."""
    turns = kinds or list(KINDS)
    return turns[(number - 1) % len(turns)]


def problem_set(seed: int, size: int, kinds: Sequence[str] = ()) -> list[Problem]:
    check_whole("size", size, 1)
    return [problem(kind_at(number, kinds), seed, number) for number in range(1, size + 1)]
