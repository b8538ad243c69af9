"""Apriori: the sets of items that many baskets hold, found one size at a time.

A set can be frequent only if all its subsets are, so each size is built from the size before.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from bayes_core.association.baskets import Baskets
from bayes_core.checks import BayesError
from bayes_core.simulation import Counts

MOST_ITEMSETS = 300_000
_MOST_CANDIDATES = 3_000_000
_MOST_STEPS = 500_000_000  # A step compares 64 baskets, and takes about a nanosecond.
_STEPS_PER_PAIR, _STEPS_PER_STORED_WORD = 4, 32
_WORDS_IN_CACHE = 32_768
_BATCH = 32_768  # Candidates at a time. All at once, they would take a hundred megabytes.


class Budget:
    """Work is paid for before it is done, so that a search that would explode stops early."""

    def __init__(self, effort: float) -> None:
        self.effort = effort
        self.spent = {"itemsets": 0, "candidates": 0, "steps": 0}

    def spend(self, size: int, **costs: int) -> None:
        limits = {"itemsets": MOST_ITEMSETS, "candidates": _MOST_CANDIDATES, "steps": _MOST_STEPS}
        for name, cost in costs.items():
            self.spent[name] += int(cost)
            if self.spent[name] > self.effort * limits[name]:
                raise too_large(f"there are too many sets of {size} items to count", size)

    def foresee(self, shared: int, max_items: int) -> None:
        """If a set of `shared` items is frequent, so are all its subsets: refuse at once if they are too many."""
        subsets = 0
        for size in range(3, min(shared, max_items) + 1):
            subsets += math.comb(shared, size)
            if subsets > self.effort * MOST_ITEMSETS:
                raise too_large(f"there are too many sets of {size} items to count", size)


def too_large(why: str, size: int, minimum: str = "support (min_support)") -> BayesError:
    smaller = f", or lower the most items in a rule (max_items) below {size}" * (size > 2)
    return BayesError(f"This search is too large: {why}. Raise the minimum {minimum}{smaller}.")


@dataclass(frozen=True, eq=False)
class Level:
    """The frequent itemsets of one size, a row each, in dictionary order."""

    items: Counts  # (itemsets, size): columns of the table of baskets, ascending
    counts: Counts  # (itemsets,): how many baskets hold each
    without: Counts  # (itemsets, size): the row, one level down, of what is left without each item
    keys: Counts  # (itemsets,): ascending, for `find`

    @classmethod
    def of(cls, items: Counts, counts: Counts, without: Counts) -> "Level":
        return cls(items, counts, without, _key(without[:, -1], items[:, -1]))

    def find(self, start: Counts, last: Counts) -> Counts:
        """The rows of the itemsets made of row `start`, one level down, and a `last` item; -1 where not frequent."""
        wanted = _key(start, last)
        rows = self.keys.searchsorted(wanted).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == wanted, rows, -1)


def frequent(baskets: Baskets, least: int, max_items: int, effort: float = 1) -> list[Level]:
    """The itemsets in at least `least` baskets: single items, then pairs, and so on for as long as there are any."""
    budget = Budget(effort)
    columns = np.flatnonzero(baskets.counts >= least)
    singles = Level.of(columns[:, None], baskets.counts[columns], np.zeros((len(columns), 1), np.int64))
    levels = [singles, _pairs(baskets.table[:, columns], columns, least, budget)]
    bits = None
    while len(levels) < max_items:
        found = []
        for items, without in _candidates(levels[-1], budget):
            if bits is None:
                in_two_pairs = np.flatnonzero(np.bincount(levels[1].items.ravel()) >= 2)
                bits = _Bits(baskets.table, in_two_pairs, budget)
                budget.foresee(bits.shared_by_fullest(least), max_items)
            counts = bits.count(items, budget)
            kept = np.flatnonzero(counts >= least)
            budget.spend(items.shape[1], itemsets=len(kept))
            found.append([column.take(kept, axis=0) for column in (items, counts, without)])
        if not found:
            break
        levels.append(Level.of(*map(np.concatenate, zip(*found, strict=True))))
    return [level for level in levels if len(level.counts)]


def _pairs(table: csr_array, columns: Counts, least: int, budget: Budget) -> Level:
    """One matrix product counts every pair, and spends no time on pairs that never meet."""
    meetings = int(np.square(np.diff(table.indptr), dtype=np.int64).sum())
    budget.spend(2, steps=_STEPS_PER_PAIR * meetings, candidates=min(meetings, len(columns) ** 2) // 8)
    together = (table.T @ table).tocoo(copy=False)
    kept = (together.data >= least) & (together.row < together.col)
    budget.spend(2, itemsets=kept.sum())
    first, second = together.row[kept].astype(np.int64), together.col[kept].astype(np.int64)
    order = _key(first, second).argsort()
    pairs = np.column_stack([first, second])[order]
    return Level.of(columns[pairs], together.data[kept][order].astype(np.int64), pairs[:, ::-1])


def _candidates(level: Level, budget: Budget) -> Iterator[tuple[Counts, Counts]]:
    """Join itemsets that differ only in their last item, and keep the results whose subsets are all frequent."""
    size, starts, rows = level.items.shape[1], level.without[:, -1], np.arange(len(level.counts))
    partners = starts.searchsorted(starts, side="right") - rows - 1
    budget.spend(size + 1, candidates=partners.sum())
    for batch in np.split(rows, np.flatnonzero(np.diff(partners.cumsum() // _BATCH)) + 1):
        first, second = batch.repeat(partners[batch]), ranges(batch + 1, partners[batch])
        last = level.items[:, -1][second]
        subsets: list[Counts] = []
        for position in range(size - 1):
            subsets.append(level.find(level.without[:, position][first], last))
            kept = np.flatnonzero(subsets[-1] >= 0)
            first, second, last, *subsets = (column[kept] for column in (first, second, last, *subsets))
        if len(last):
            yield np.column_stack([level.items.take(first, axis=0), last]), np.column_stack([*subsets, second, first])


class _Bits:
    """For each item, one bit per basket. The fullest baskets come first, since only they can hold a large itemset."""

    def __init__(self, table: csr_array, columns: Counts, budget: Budget) -> None:
        table = table[:, columns]
        self.columns, self.sizes = columns, np.diff(table.indptr)
        budget.spend(3, steps=_STEPS_PER_STORED_WORD * len(columns) * self._words(3))
        sold = table[np.argsort(-self.sizes)[: 64 * self._words(3)]].tocoo()
        self.bits = np.zeros((len(columns), self._words(3)), np.uint64)
        np.bitwise_or.at(self.bits, (sold.col, sold.row // 64), np.uint64(1) << (sold.row % 64).astype(np.uint64))

    def count(self, itemsets: Counts, budget: Budget) -> Counts:
        size = itemsets.shape[1]
        words = self._words(size)
        budget.spend(size, steps=itemsets.size * words)
        bits, rows = np.ascontiguousarray(self.bits[:, :words]), self.columns.searchsorted(itemsets.T)
        counts, chunk = np.empty(len(itemsets), np.int64), _WORDS_IN_CACHE // (words + 1) + 1
        for start in range(0, len(counts), chunk):
            first, *others = rows[:, start : start + chunk]
            shared = bits.take(first, axis=0)
            for item in others:
                shared &= bits.take(item, axis=0)
            counts[start : start + chunk] = np.bitwise_count(shared).sum(axis=1, dtype=np.uint32)
        return counts

    def shared_by_fullest(self, baskets: int) -> int:
        """How many items are in every one of the fullest `baskets`."""
        whole, rest = divmod(baskets, 64)
        held = np.bitwise_count(self.bits[:, :whole]).sum(axis=1)
        held += np.bitwise_count(self.bits[:, whole : whole + 1] & np.uint64(2**rest - 1)).sum(axis=1)
        return int(np.count_nonzero(held == baskets))

    def _words(self, size: int) -> int:
        return -(-int(np.count_nonzero(self.sizes >= size)) // 64)


def ranges(starts: Counts, lengths: Counts) -> Counts:
    """Several runs of consecutive numbers, end to end.

    >>> ranges(np.array([5, 0]), np.array([3, 2])).tolist()
    [5, 6, 7, 0, 1]
    """
    shifts: Counts = (starts + lengths - lengths.cumsum()).repeat(lengths)
    return shifts + np.arange(len(shifts))


def _key(start: Counts, last: Counts) -> Counts:
    return start << 32 | last
