"""Categorical columns: how often each class has each category."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bayes_core.naive_bayes.table import Codes
from bayes_core.rule import Floats


@dataclass(frozen=True)
class Shares:
    """`log_shares` has a row for each class and a column for each category.

    One more column, of zeros, stands for a gap or a category never seen in training, which favours no class.
    """

    categories: "pd.Index[Any]"
    log_shares: Floats

    @property
    def informative(self) -> bool:
        return len(self.categories) > 1

    def encode(self, column: "pd.Series[Any]") -> Codes:
        """Each value's position among the categories, or -1, which picks the column of zeros."""
        codes, found = pd.factorize(column)
        return np.append(self.categories.get_indexer(found.astype(object)), -1)[codes]


def fit_shares(column: "pd.Series[Any]", codes: Codes, classes: int, alpha: float) -> Shares:
    """Count each category in each class, add `alpha` to every count, and divide by the class's total."""
    values, categories = pd.factorize(column)
    width = len(categories) + 1  # gaps are counted first, and dropped
    counts = np.bincount(codes * width + values + 1, minlength=classes * width).reshape(classes, width)[:, 1:] + alpha
    counts[~counts.any(axis=1)] = 1  # a class with no values at all prefers no category
    log_shares = np.zeros((classes, width))
    with np.errstate(divide="ignore"):
        log_shares[:, :-1] = np.log(counts / counts.sum(axis=1, keepdims=True))
    return Shares(categories.astype(object), log_shares)
