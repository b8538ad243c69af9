"""Why one case got its verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes_core import rule
from bayes_core.checks import BayesError
from bayes_core.naive_bayes.categorical import Shares
from bayes_core.naive_bayes.gaussian import Bells, log_density
from bayes_core.naive_bayes.table import listed
from bayes_core.rule import Floats
from bayes_core.typed import quoted

_TIED = 1e-9
_BLANK = "blank"
_CONSTANT = "constant"
_UNSEEN = "unseen"


@dataclass(frozen=True)
class Measurement:
    """A numeric column's part in a verdict. Each array has one entry per class."""

    column: str
    value: float | None
    log_likelihood: Floats
    skipped: str  # why it was left out: "blank" or "constant"; empty if it counted
    means: Floats
    sds: Floats
    borrowed: NDArray[np.bool_]


@dataclass(frozen=True)
class Category:
    """A categorical column's part in a verdict. `position` is the value's among `shares.categories`, or -1."""

    column: str
    value: object
    log_likelihood: Floats
    skipped: str  # "blank", "constant", "unseen" or empty
    shares: Shares
    position: int


Clue = Measurement | Category


@dataclass(frozen=True)
class Tally:
    """The odds between two classes, as logarithms that add up: the prior's, then each counted clue's."""

    favourite: int
    rival: int
    prior: float
    clues: tuple[tuple[Clue, float], ...]

    @property
    def total(self) -> float:
        return self.prior + sum(weight for _, weight in self.clues)


@dataclass(frozen=True)
class Explanation:
    """One case's Bayes table, with a clue for every column. Classes are referred to by position."""

    classes: tuple[str, ...]
    clues: tuple[Clue, ...]
    update: rule.Update
    log_joint: Floats

    @property
    def prior(self) -> tuple[float, ...]:
        return tuple(map(float, self.update.prior))

    @property
    def posterior(self) -> tuple[float, ...]:
        return tuple(map(float, self.update.posterior))

    @property
    def counted(self) -> list[Clue]:
        return [clue for clue in self.clues if not clue.skipped]

    @property
    def ranking(self) -> list[int]:
        """From the most probable class to the least."""
        return [int(place) for place in np.argsort(-self.log_joint, kind="stable")]

    @property
    def winners(self) -> list[str]:
        """The most probable class, or all that tie."""
        return [self.classes[place] for place in np.flatnonzero(leaders(self.log_joint))]

    @property
    def tally(self) -> Tally:
        """The favourite against the runner-up. A weight is infinite where it rules the runner-up out."""
        if len(self.classes) < 2:
            raise BayesError("There is only one class, so there is nothing to weigh it against.")
        favourite, rival = self.ranking[:2]
        prior = self.prior
        weights = ((clue, float(clue.log_likelihood[favourite] - clue.log_likelihood[rival])) for clue in self.counted)
        odds = math.log(prior[favourite]) - math.log(prior[rival]) if prior[rival] else math.inf
        return Tally(favourite, rival, odds, tuple(weights))

    @property
    def notes(self) -> list[str]:
        """What was left out or filled in, in sentences. They hold the table's own words, unescaped."""
        blank, constant, unseen = (
            [clue for clue in self.clues if clue.skipped == reason] for reason in (_BLANK, _CONSTANT, _UNSEEN)
        )
        notes = []
        if blank:
            notes.append(f"Blank, and so left out: {listed([clue.column for clue in blank])}.")
        if constant:
            columns = listed([clue.column for clue in constant])
            notes.append(f"Left out, since a column that never varies in training says nothing: {columns}.")
        notes += [
            f"{quoted(str(clue.value))} was never seen in {quoted(clue.column)} in training, so it was skipped."
            for clue in unseen
        ]
        borrowers = [clue for clue in self.counted if isinstance(clue, Measurement) and clue.borrowed.any()]
        if borrowers:
            places = np.flatnonzero(np.any([clue.borrowed for clue in borrowers], axis=0))
            notes.append(
                "A class with no spread of its own in a column borrows the column's pooled spread. Here that is "
                f"{listed([self.classes[place] for place in places])} in {listed([c.column for c in borrowers])}."
            )
        return notes


def leaders(log_joint: Floats) -> NDArray[np.bool_]:
    """Which classes share first place, allowing for rounding. Classes run down the first axis."""
    tied: NDArray[np.bool_] = log_joint >= log_joint.max(axis=0) - _TIED
    return tied


def measurement(column: str, value: float, bells: Bells, index: int) -> Measurement:
    means, variances = bells.means[:, index], bells.variances[:, index]
    known = None if math.isnan(value) else float(value)
    skipped = _CONSTANT if not bells.informative[index] else _BLANK if known is None else ""
    logs = np.zeros(len(means)) if skipped else log_density(value, means, variances)
    return Measurement(column, known, logs, skipped, means, np.sqrt(variances), bells.borrowed[:, index])


def category(column: str, value: Any, shares: Shares) -> Category:
    blank = pd.isna(value)
    position = -1 if blank else int(shares.categories.get_indexer(pd.Index([value], dtype=object))[0])
    skipped = _CONSTANT if not shares.informative else _BLANK if blank else _UNSEEN if position < 0 else ""
    return Category(column, None if blank else value, shares.log_shares[:, position], skipped, shares, position)


def weigh(classes: Sequence[str], prior: Floats, clues: Sequence[Clue]) -> Explanation:
    """The naive step: the clues are taken as independent, so their log likelihoods add."""
    log_likelihood = np.sum([clue.log_likelihood for clue in clues], axis=0)
    with np.errstate(divide="ignore"):
        log_joint = np.log(prior) + log_likelihood
    if np.isneginf(log_joint).all():
        raise _impossible(prior, clues)
    return Explanation(tuple(classes), tuple(clues), rule.update_from_logs(prior, log_likelihood), log_joint)


def _impossible(prior: Floats, clues: Sequence[Clue]) -> BayesError:
    culprits = [clue.column for clue in clues if np.isneginf(clue.log_likelihood).any()]
    return BayesError(
        f"This case is impossible under every class, so there is no winner: each is ruled out by {listed(culprits)}"
        f"{' or by its prior' * (not prior.all())}. Smoothing (alpha above 0) allows for what training never saw."
    )
