"""Numeric columns: one bell curve for each class and column."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from bayes_core.naive_bayes.table import Codes, Table, as_floats, chunks
from bayes_core.rule import Floats

_ROUNDING = 2 * np.finfo(float).eps
_SMALLEST_VARIANCE = 1e-300
_MOST_CANCELLED = 1e4


def log_density(value: Floats | float, mean: Floats, variance: Floats) -> Floats:
    """The logarithm of a bell curve's height.

    >>> log_density(0, np.zeros(1), np.ones(1)).round(4)
    array([-0.9189])
    """
    return -0.5 * (np.log(2 * math.pi * variance) + (value - mean) ** 2 / variance)


@dataclass(frozen=True)
class Bells:
    """Each array has a row for each class and a column for each measurement, except `informative`: one per column."""

    means: Floats
    variances: Floats
    borrowed: NDArray[np.bool_]
    informative: NDArray[np.bool_]

    @cached_property
    def _parabolas(self) -> tuple[Floats, Floats, Floats, Floats, Codes]:
        """A log density is a x² + b x + c, with x measured from its column's centre."""
        centres = self.means.sum(axis=0) / len(self.means)
        peaks = self.means - centres
        a = -0.5 * self.informative / self.variances
        b = -2 * a * peaks
        c = self.informative * log_density(0, peaks, self.variances)
        # Far from the centre, a narrow class's three terms would cancel and lose its digits.
        remote = np.flatnonzero((a * peaks**2).min(axis=1, initial=0) < -_MOST_CANCELLED)
        return centres, a, b, c, remote

    def log_likelihood(self, numbers: Floats) -> Floats:
        """`log_density` summed over each row's measurements, leaving out gaps. Shape: classes × rows.

        Each is a parabola, so the sums for all classes are matrix products.
        """
        centres, a, b, c, remote = self._parabolas
        total = np.empty((len(a), len(numbers)))
        for rows in chunks(*numbers.shape):
            x = (numbers[rows] - centres).T
            gaps = np.isnan(x)
            if gaps.any():
                np.putmask(x, gaps, 0)
                constant = c @ ~gaps
            else:
                constant = c.sum(axis=1, keepdims=True)
            np.add(b @ x, constant, out=total[:, rows])
            total[:, rows] += a @ np.square(x, out=x)
            for k in remote:
                each = log_density(numbers[rows], self.means[k], self.variances[k])
                total[k, rows] = each.sum(axis=1, where=self.informative & ~gaps.T)
        return total


def fit_bells(counts: Floats, means: Floats, squares: Floats, ddof: float) -> Bells:
    """Each class's mean and variance in each column, from their `moments`.

    No floor is put under a variance, since any floor depends on the units. A class with no spread borrows the pooled
    variance of the classes that have some, and a class with no values takes the whole column's bell curve.
    """
    column_counts = np.maximum(counts.sum(axis=0), 1)
    column_means = (counts / column_counts * means).sum(axis=0)
    column_variances = (squares + counts * (means - column_means) ** 2).sum(axis=0) / column_counts

    has_spread = (counts > ddof) & _is_spread(squares / np.maximum(counts, 1), means)
    divisors = np.where(has_spread, counts - ddof, 0)
    pooled = _divide((squares * has_spread).sum(axis=0), divisors.sum(axis=0), otherwise=column_variances)
    variances = _divide(squares, divisors, otherwise=np.where(counts > 0, pooled, column_variances))

    informative = has_spread.any(axis=0) | _is_spread(column_variances, column_means * len(means))
    return Bells(
        means=np.where(counts > 0, means, column_means),
        variances=np.where(informative, variances, 1),
        borrowed=~has_spread & informative,
        informative=informative,
    )


def moments(numbers: Table, codes: Codes, classes: int) -> tuple[Floats, Floats, Floats]:
    """The count, the mean and the sum of squared deviations, by class and column, in one pass."""
    origins = _one_value_each(numbers, codes, classes)
    counts, sums, squares = np.zeros((3, *origins.shape))
    for rows in chunks(*numbers.shape):
        size = len(codes[rows])
        # A 1 where a row is in a class, so that `members @` sums by class.
        members = csc_array((np.ones(size), codes[rows], np.arange(size + 1)), shape=(classes, size))
        deviations = origins.take(codes[rows], axis=0)
        np.subtract(as_floats(numbers[rows]), deviations, out=deviations)
        gaps = np.isnan(deviations)
        if gaps.any():
            np.putmask(deviations, gaps, 0)
            counts -= members @ gaps
        sums += members @ deviations
        squares += members @ np.square(deviations, out=deviations)
    counts += np.bincount(codes, minlength=classes)[:, None]
    shifts = sums / np.maximum(counts, 1)
    return counts, origins + shifts, np.maximum(squares - sums * shifts, 0)


def _one_value_each(numbers: Table, codes: Codes, classes: int) -> Floats:
    """A value from each class and column. Measuring from it keeps a large offset from swamping a small spread."""
    members = np.zeros(classes, dtype=np.intp)
    members[codes] = np.arange(len(codes))
    origins = np.array(as_floats(numbers.take(members, axis=0)), order="C")
    for column in np.flatnonzero(~np.isfinite(origins).all(axis=0)):
        values = as_floats(numbers.take([column], axis=1))[:, 0]
        known = np.isfinite(values)
        origins[:, column] = 0
        origins[codes[known], column] = values[known]
    return origins


def _is_spread(variances: Floats, means: Floats) -> NDArray[np.bool_]:
    """More than rounding explains: 0.1 + 0.2 and 0.3 are the same measurement."""
    return variances > np.maximum((_ROUNDING * means) ** 2, _SMALLEST_VARIANCE)


def _divide(top: Floats, bottom: Floats, otherwise: Floats) -> Floats:
    return np.where(bottom > 0, top / np.where(bottom > 0, bottom, 1), otherwise)
