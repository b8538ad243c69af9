"""Association rules beside mlxtend, from lists of items to the table of rules.

BAYES_LAB_BASKETS may name more basket files, separated as in PATH, such as the Groceries data of R's arules.
"""

import math
import os
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori, association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder

from bayes_core import association, files
from bayes_core.checks import BayesError
from benchmarks.timing import Comparison, duration, seconds

Lists = list[list[str]]
Setting = tuple[float, float, int | None]


def ours(baskets: Lists, support: float, confidence: float, size: int | None) -> pd.DataFrame:
    return association.mine(baskets, min_support=support, min_confidence=confidence, max_items=size)


def theirs(algorithm: Callable[..., Any], baskets: Lists, support: float, confidence: float, size: int | None) -> Any:
    encoder = TransactionEncoder()
    table = pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_)
    itemsets = algorithm(table, min_support=support, max_len=size, use_colnames=True)
    # Without the margin, its rounding drops rules that are exactly at the minimum confidence.
    return association_rules(itemsets, min_threshold=confidence - 1e-12, return_metrics=list(association.MEASURES))


def random_baskets(how_many: int, chances: Any) -> Lists:
    generator = np.random.default_rng(0)
    holds = (generator.random(len(chances)) < chances for _ in range(how_many))
    return [[f"item {item}" for item in np.flatnonzero(basket)] for basket in holds]


def trials() -> Iterator[tuple[str, Lists, Setting]]:
    shipped = [list(basket) for basket in association.groceries()]
    yield "20 of the shipped baskets", shipped[:20], (0.1, 0.5, 3)
    for setting in (0.05, 0.3, 2), (0.01, 0.5, 3), (0.005, 0.6, None):
        yield "the shipped baskets", shipped, setting
    yield "the shipped baskets × 10", shipped * 10, (0.02, 0.5, None)
    yield "5,000 dense random baskets", random_baskets(5000, np.linspace(0.3, 0.8, 20)), (0.2, 0.7, None)
    yield "20,000 sparse random baskets", random_baskets(20_000, 0.5 / np.arange(1, 2001) ** 0.8), (0.005, 0.3, None)
    for path in filter(None, os.environ.get("BAYES_LAB_BASKETS", "").split(os.pathsep)):
        baskets = [list(basket) for basket in files.read_baskets(path).baskets]
        for setting in (0.001, 0.5, None), (0.01, 0.2, None):
            yield Path(path).name, baskets, setting


def comparisons() -> Iterator[Comparison]:
    for name, baskets, setting in trials():
        found, expected = (
            {(x, y): measures for x, y, *measures in rules.itertuples(index=False)}
            for rules in (ours(baskets, *setting), theirs(fpgrowth, baskets, *setting))
        )
        assert found.keys() == expected.keys()
        assert np.allclose([*found.values()], [expected[sides] for sides in found])
        # Plain apriori needs gigabytes at a low support, which is what its low-memory form is for.
        algorithms = {"fpgrowth": fpgrowth, "apriori, low memory": partial(apriori, low_memory=True)}
        if setting[0] >= 0.02:
            algorithms["apriori"] = apriori
        times = {peer: seconds(partial(theirs, algorithm, baskets, *setting)) for peer, algorithm in algorithms.items()}
        fastest = min(times, key=times.__getitem__)
        task = f"`association.mine`, {name}, support {setting[0]}, confidence {setting[1]}: {len(found):,} rules"
        yield Comparison(task, f"mlxtend {fastest}", seconds(partial(ours, baskets, *setting)), times[fastest])


def notes() -> Iterator[str]:
    shipped, peaks = [list(basket) for basket in association.groceries()], []
    for baskets in shipped, shipped * 10, shipped * 100:
        tracemalloc.start()
        ours(baskets, 0.02, 0.5, None)
        peaks.append(f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB for {len(baskets):,} baskets")
        tracemalloc.stop()
    yield f"Mining at support 0.02 peaks at {', '.join(peaks)}."
    slowest = -math.inf
    for baskets in shipped, shipped * 10, [[f"item {item}" for item in range(30)]] * 2:
        start = time.perf_counter()
        with suppress(BayesError):
            ours(baskets, 0.0005, 0, None)
            raise AssertionError("This search should have been refused.")
        slowest = max(slowest, time.perf_counter() - start)
    yield f"The slowest of three searches that would explode was refused after {duration(slowest)}."
