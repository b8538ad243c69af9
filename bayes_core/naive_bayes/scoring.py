"""How well a classifier did."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes_core.checks import BayesError
from bayes_core.naive_bayes.table import Codes


@dataclass(frozen=True)
class Confusion:
    """`counts` has true classes in rows and predicted ones in columns. `undecided` cases count as wrong."""

    classes: tuple[str, ...]
    counts: NDArray[np.intp]
    undecided: int = 0

    @property
    def right(self) -> int:
        return int(self.counts.trace())

    @property
    def total(self) -> int:
        return int(self.counts.sum()) + self.undecided

    @property
    def wrong(self) -> int:
        return self.total - self.right

    @property
    def accuracy(self) -> float:
        return self.right / self.total


def confusion(truth: Any, predicted: Any, classes: Any) -> Confusion:
    """Count each pair of true and predicted class. A prediction that is not in `classes` is undecided.

    >>> confusion(["A", "A", "B"], ["A", "B", "B"], ["A", "B"]).counts.tolist()
    [[1, 1], [0, 1]]
    """
    index = pd.Index(list(classes))
    rows, columns = (index.get_indexer(side) for side in (truth, predicted))
    if len(rows) != len(columns) or not len(rows) or rows.min() < 0:
        raise BayesError("truth must hold one of the classes for each prediction, and at least one.")
    return confusion_of_codes(rows, columns, tuple(map(str, index)))


def confusion_of_codes(truth: Codes, predicted: Codes, classes: tuple[str, ...]) -> Confusion:
    """The same, from positions in `classes`, with -1 for undecided."""
    size, decided = len(classes), predicted >= 0
    counts = np.bincount((truth * size + predicted)[decided], minlength=size**2).reshape(size, size)
    return Confusion(classes, counts, int((~decided).sum()))
