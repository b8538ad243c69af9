"""Shopping baskets, held as a table with a row per basket and a column per item."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, count, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bayes_core.checks import BayesError
from bayes_core.simulation import Bools
from bayes_core.typed import quoted

Positions = NDArray[np.integer[Any]]
GROCERIES_CREDIT = "The Complete Journey by 84.51°"
_SHAPE = "baskets must be a list of baskets, each a list or set of item names, such as [['tea', 'milk'], ['tea']]."


class Baskets:
    """`table[basket, item]` is 1 if the basket holds the item, however many times. Items are in alphabetical order.

    >>> baskets = Baskets([["b", "a"], ["a"], ["b", "b"]])
    >>> baskets.items, baskets.counts.tolist(), len(baskets)
    (('a', 'b'), [2, 2], 3)
    """

    def __init__(self, baskets: Iterable[Collection[str]]) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)  # Each new item gets the next number.
        try:
            listed = list(baskets)
            bounds = np.fromiter(chain([0], map(len, listed)), np.int64).cumsum()
            sold = np.fromiter(map(numbers.__getitem__, chain.from_iterable(listed)), np.int32, bounds[-1])
        except TypeError:
            raise BayesError(_SHAPE) from None
        if any(issubclass(kind, str | bytes) for kind in set(map(type, listed))):
            raise BayesError(_SHAPE)
        if not listed:
            raise BayesError("baskets must hold at least one basket.")
        items = sorted(numbers, key=str)
        # The gaps in a padded table would otherwise be its most popular item.
        if any(item is None or (isinstance(item, float) and np.isnan(item)) for item in items):
            raise BayesError("baskets must hold item names, not None or NaN. Leave the gaps out.")
        self._fill(items, np.argsort([numbers[item] for item in items])[sold], bounds)

    @classmethod
    def from_positions(cls, items: Sequence[str], sold: Positions, bounds: Positions) -> "Baskets":
        """Basket `n` holds the `items` at positions `sold[bounds[n] : bounds[n + 1]]`, as in a `files.BasketFile`."""
        baskets = cls.__new__(cls)
        baskets._fill(items, sold, bounds)
        return baskets

    def _fill(self, items: Sequence[str], sold: Positions, bounds: Positions) -> None:
        self.items = tuple(items)
        self.columns = {item: column for column, item in enumerate(items)}
        contents = np.ones(len(sold), np.int32), sold.astype(np.int32), bounds.astype(np.int32)
        self.table = csr_array(contents, shape=(len(bounds) - 1, len(items)))
        self.table.sum_duplicates()
        self.table.data[:] = 1
        self.counts = np.bincount(self.table.indices, minlength=len(self.items))

    def __len__(self) -> int:
        return int(self.table.shape[0])

    def __iter__(self) -> Iterator[frozenset[str]]:
        sold = [self.items[column] for column in self.table.indices.tolist()]
        return (frozenset(sold[start:stop]) for start, stop in pairwise(self.table.indptr.tolist()))

    @classmethod
    def of(cls, baskets: Iterable[Collection[str]]) -> "Baskets":
        return baskets if isinstance(baskets, cls) else cls(baskets)

    def holding(self, items: Collection[str]) -> Bools:
        """For each basket, whether it holds every one of `items`."""
        wanted = np.zeros(len(self.items), np.int32)
        for item in items:
            if item not in self.columns:
                raise BayesError(f"No basket holds {quoted(str(item))}.")
            wanted[self.columns[item]] = 1
        holds: Bools = self.table @ wanted == wanted.sum()
        return holds

    def commonest(self, how_many: int) -> list[str]:
        return [self.items[column] for column in np.argsort(-self.counts, kind="stable")[:how_many]]


@cache
def groceries() -> Baskets:
    """Two weeks of real grocery baskets, by product category, from The Complete Journey by 84.51°."""
    lines = files("bayes_core").joinpath("data", "grocery_baskets.csv").read_text(encoding="utf-8").splitlines()
    return Baskets(line.split(",") for line in lines)
