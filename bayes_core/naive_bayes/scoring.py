"""How well a classifier did."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes_core.checks import BayesError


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
    size, decided = len(index), columns >= 0
    counts = np.bincount((rows * size + columns)[decided], minlength=size**2).reshape(size, size)
    return Confusion(tuple(map(str, index)), counts, int((~decided).sum()))
