"""Bayes' formula: posterior = prior × likelihood / evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational

import numpy as np
from numpy.typing import NDArray

from bayes_core.checks import BayesError, Number

Floats = NDArray[np.float64]
Row = Sequence[Number] | Floats

_JUST_ABOVE_0, _JUST_BELOW_1 = math.nextafter(0, 1), math.nextafter(1, 0)
_IMPOSSIBLE = "This cannot happen: the evidence has probability zero under every possible hypothesis."


@dataclass(frozen=True)
class Update:
    """A Bayes table, with one entry per hypothesis in each column.

    With floats, `likelihood`, `joint` and `evidence` may be too small to hold; `posterior` and `log_evidence` are not.
    """

    prior: tuple[Number, ...]
    likelihood: tuple[Number, ...]
    joint: tuple[Number, ...]
    evidence: Number
    posterior: tuple[Number, ...]
    log_evidence: float


def update(prior: Row, *likelihoods: Row) -> Update:
    """Update `prior` on observations that are independent given the hypothesis.

    The prior may be probabilities or counts. Each likelihood holds one observation's probability, or density, under
    each hypothesis. Integers and fractions give fractions; a float anywhere gives floats.

    >>> update([1, 1], [Fraction(3, 4), Fraction(1, 2)]).posterior
    (Fraction(3, 5), Fraction(2, 5))
    >>> round(update([0.5, 0.5], *[[0.0101, 0.01]] * 400).posterior[0], 6)
    0.981659
    """
    table = _checked_table(prior, likelihoods)
    if all(isinstance(value, Rational) for row in (prior, *likelihoods) for value in row):
        return _update_exactly(prior, likelihoods)
    with np.errstate(divide="ignore"):
        return _update_in_logs(table[0], np.log(table[1:]).sum(axis=0))


def update_from_logs(prior: Row, log_likelihood: Row) -> Update:
    """Update on a likelihood given as natural logarithms, for densities too small for a float.

    >>> round(update_from_logs([1, 1], [-5000, -5001]).posterior[0], 4)
    0.7311
    """
    weights, logs = _checked_table(prior, ())[0], np.asarray(log_likelihood, dtype=float)
    if logs.shape != weights.shape or not (logs < np.inf).all():
        raise BayesError("log_likelihood must hold one logarithm for each hypothesis.")
    return _update_in_logs(weights, logs)


def steps(prior: Row, *likelihoods: Row) -> list[Update]:
    """The table before any observation, and after each one in turn."""
    return [update(prior, *likelihoods[:seen]) for seen in range(len(likelihoods) + 1)]


def _update_exactly(weights: Row, likelihoods: Sequence[Row]) -> Update:
    total = sum(map(_fraction, weights))
    prior = tuple(_fraction(weight) / total for weight in weights)
    likelihood = tuple(
        math.prod((_fraction(row[h]) for row in likelihoods), start=Fraction(1)) for h in range(len(prior))
    )
    joint = tuple(p * chance for p, chance in zip(prior, likelihood, strict=True))
    evidence = sum(joint, Fraction(0))
    if evidence == 0:
        raise BayesError(_IMPOSSIBLE)
    posterior = tuple(share / evidence for share in joint)
    log_evidence = math.log(evidence.numerator) - math.log(evidence.denominator)
    return Update(prior, likelihood, joint, evidence, posterior, log_evidence)


def _update_in_logs(weights: Floats, log_likelihood: Floats) -> Update:
    scaled = weights / weights.max()
    prior = scaled / scaled.sum()
    with np.errstate(divide="ignore", over="ignore"):
        log_joint = np.log(prior) + log_likelihood
        possible = log_joint > -np.inf
        if not possible.any():
            raise BayesError(_IMPOSSIBLE)
        largest = log_joint.max()
        relative = np.exp(log_joint - largest)
        posterior = relative / relative.sum()
        if possible.sum() > 1:
            # Rounding must not turn "unlikely" into "impossible", nor "likely" into "certain".
            posterior = possible * posterior.clip(_JUST_ABOVE_0, _JUST_BELOW_1)
        likelihood, joint = np.exp(log_likelihood), np.exp(log_joint)
    return Update(
        prior=tuple(prior.tolist()),
        likelihood=tuple(likelihood.tolist()),
        joint=tuple(joint.tolist()),
        evidence=float(joint.sum()),
        posterior=tuple(posterior.tolist()),
        log_evidence=float(largest + math.log(relative.sum())),
    )


def _fraction(value: Number) -> Fraction:
    # NumPy's integers would overflow inside a Fraction.
    return value if isinstance(value, Fraction) else Fraction(int(value))


def _checked_table(prior: Row, likelihoods: Sequence[Row]) -> Floats:
    """The prior as row 0 with the likelihoods below it."""
    try:
        table = np.array([prior, *likelihoods], dtype=float)
    except (TypeError, ValueError, OverflowError):
        table = np.empty(0)
    if table.ndim != 2:
        raise BayesError("prior and each likelihood must be lists of numbers, with one number for each hypothesis.")
    valid = (table >= 0) & (table < np.inf)
    if not valid.all():
        row, column = np.argwhere(~valid)[0]
        name = f"likelihood {row}" if row else "prior"
        raise BayesError(f"{name} must hold finite numbers of at least 0, not {table[row, column]}.")
    if not table[0].any():
        raise BayesError("prior must give at least one hypothesis a weight above 0.")
    return table
