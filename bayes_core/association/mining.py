"""Every rule that has enough support and confidence."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bayes_core.association import itemsets
from bayes_core.association.baskets import Baskets, Positions
from bayes_core.association.itemsets import Level
from bayes_core.checks import BayesError, Number, check_number, check_probabilities, check_whole
from bayes_core.rule import Floats
from bayes_core.simulation import Counts
from bayes_core.typed import exact

if TYPE_CHECKING:
    from pandas import DataFrame

MEASURES = ("support", "confidence", "lift")
MOST_RULES = 500_000
_BATCH = 8_192  # Itemsets split at a time, so that a search is refused before its rules fill the memory.


@dataclass(frozen=True, eq=False)
class Rules:
    """Rules X → Y, an entry each. `x` and `y` number the itemsets of all levels, one level after another."""

    baskets: Baskets = field(repr=False)
    levels: Sequence[Level] = field(repr=False)
    x: Positions
    y: Positions
    support: Floats
    confidence: Floats
    lift: Floats

    def __len__(self) -> int:
        return len(self.x)

    def ranked(self, by: str, *, descending: bool = True, first: int | None = None) -> Counts:
        """The entries in the order of one measure, ties going to the higher support; or only the `first` few."""
        if by not in MEASURES:
            raise BayesError(f"by must be one of {', '.join(MEASURES)}, not {by!r}.")
        key = -getattr(self, by) if descending else getattr(self, by)
        cut = np.partition(key, first)[first] if first is not None and first < len(key) else np.inf
        entries = np.flatnonzero(key <= cut)
        return entries[np.lexsort((-self.support[entries], key[entries]))][:first]

    def sides(self, entries: Counts) -> NDArray[np.object_]:
        """X in row 0 and Y in row 1, as frozensets of names. An itemset is spelt out once, however often it is used."""
        numbers, uses = np.unique(np.stack([self.x[entries], self.y[entries]]), return_inverse=True)
        names = np.fromiter(self.baskets.items, object)
        spelt: list[frozenset[str]] = []
        for level in self.levels:
            rows = numbers[(numbers >= 0) & (numbers < len(level.counts))]
            spelt += map(frozenset, names[level.items[rows]].tolist())
            numbers = numbers - len(level.counts)
        return np.fromiter(spelt, object)[uses]

    def frame(self, by: str = "lift", *, descending: bool = True) -> "DataFrame":
        from pandas import DataFrame  # Half a second that a first picture should not wait for.

        entries = self.ranked(by, descending=descending)
        x, y = self.sides(entries)
        measures = {name: getattr(self, name)[entries] for name in MEASURES}
        return DataFrame({"antecedent": x, "consequent": y, **measures})


def mine(
    baskets: Iterable[Collection[str]],
    *,
    min_support: Number = 0.01,
    min_confidence: Number = 0.5,
    max_items: int | None = None,
    effort: float | None = None,
) -> "DataFrame":
    """One row per rule, highest lift first, with at most `max_items` items on its two sides together.

    A search that would explode is refused before it does. Each unit of `effort` allows 500,000 rules, 300,000 sets
    of items and about half a second of counting. The default is 3, and more for over 500,000 baskets.

    >>> mine([["a", "b"], ["a"], ["a", "b"], ["c"]], min_support=0.5, min_confidence=0.9)
           antecedent      consequent  support  confidence      lift
    0  frozenset({b})  frozenset({a})      0.5         1.0  1.333333
    """
    table = Baskets.of(baskets)
    if effort is None:
        effort = 3 * max(1, len(table) / 500_000)
    return search(table, min_support, min_confidence, max_items, effort).frame()


def search(
    baskets: Baskets, min_support: Number, min_confidence: Number, max_items: int | None = None, effort: float = 1
) -> Rules:
    """What `mine` finds, as arrays. It gives up sooner by default, to suit a server that many people share."""
    check_probabilities(min_support=min_support, min_confidence=min_confidence)
    check_number("effort", effort, 1)
    if max_items is not None:
        check_whole("max_items", max_items, 2)
    # Exactly, because 0.07 × 100 is above 7 in floats. A rule that no basket follows is never listed.
    least = max(1, math.ceil(exact(min_support) * len(baskets)))
    levels = itemsets.frequent(baskets, least, max_items or len(baskets.items), effort)
    x, y, with_both = _confident(levels, float(min_confidence), effort * MOST_RULES)
    counts = np.concatenate([np.empty(0), *(level.counts for level in levels)])
    with_x = counts[x]
    lift = with_both * float(len(baskets)) / (with_x * counts[y])
    # Copies, since views would keep `with_both` alive too.
    return Rules(baskets, levels, x.copy(), y.copy(), with_both / len(baskets), with_both / with_x, lift)


def _confident(levels: Sequence[Level], min_confidence: float, most: float) -> Positions:
    """The rules of every size, as rows of X, Y and the count of both."""
    found: list[Positions] = [np.empty((3, 0), np.int32)]
    total = 0
    for size, rows in _batches(levels):
        for rules in _split(levels[:size], rows, min_confidence):
            found.append(rules)
            total += rules.shape[1]
            if total > most:
                why = f"it finds more than {most:,.0f} rules"
                raise itemsets.too_large(why, size, "support (min_support) or confidence (min_confidence)")
    return np.concatenate(found, axis=1)


def _batches(levels: Sequence[Level]) -> Iterator[tuple[int, Counts]]:
    """Each size from pairs up, with some rows of its level at a time."""
    for size, level in enumerate(levels[1:], 2):
        for rows in np.array_split(np.arange(len(level.counts)), len(level.counts) // _BATCH + 1):
            yield size, rows


def _split(levels: Sequence[Level], rows: Counts, min_confidence: float) -> Iterator[Positions]:
    """The rules from some `rows` of the last level.

    Items move from X to Y one at a time, in order. No move can raise the confidence, so a failed rule is dropped.
    """
    whole, size = levels[-1], len(levels)
    offsets = np.cumsum([0, *(len(level.counts) for level in levels)])
    x = rows
    y = movable = np.zeros_like(rows)
    for moved in range(size - 1):
        left = size - moved - 1
        parent, position = np.arange(len(rows)).repeat(size - movable), itemsets.ranges(movable, size - movable)
        rows, x = rows[parent], levels[left].without[x[parent], position - moved]
        kept = np.flatnonzero(whole.counts[rows] / levels[left - 1].counts[x] >= min_confidence)
        rows, x, parent, position = rows[kept], x[kept], parent[kept], position[kept]
        y, movable = levels[moved].find(y[parent], whole.items[rows, position]), position + 1
        yield np.stack([x + offsets[left - 1], y + offsets[moved], whole.counts[rows]], dtype=np.int32)
