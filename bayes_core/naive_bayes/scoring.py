"""How well a classifier did."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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


def confusion(truth: Codes, predicted: Codes, classes: tuple[str, ...]) -> Confusion:
    """Count each pair of true and predicted class. They are positions in `classes`, with -1 for undecided.

    >>> confusion(np.array([0, 0, 1]), np.array([0, 1, 1]), ("A", "B")).counts.tolist()
    [[1, 1], [0, 1]]
    """
    size, decided = len(classes), predicted >= 0
    counts = np.bincount((truth * size + predicted)[decided], minlength=size**2).reshape(size, size)
    return Confusion(classes, counts, int((~decided).sum()))
