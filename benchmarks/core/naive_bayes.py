"""`NaiveBayes` beside scikit-learn's `GaussianNB` and `CategoricalNB`."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from bayes_core.iris import flowers as iris_flowers
from bayes_core.iris import study
from bayes_core.naive_bayes import NaiveBayes
from benchmarks.timing import Comparison, compare


def measurements(rows: int, columns: int, classes: int) -> tuple[Any, Any]:
    generator = np.random.default_rng(0)
    labels = generator.integers(classes, size=rows)
    return generator.normal(size=(rows, columns)) + generator.normal(size=(classes, columns))[labels], labels


def words(rows: int, columns: int, classes: int) -> tuple[Any, Any]:
    numbers, labels = measurements(rows, columns, classes)
    return pd.DataFrame(np.array(list("abcdefg"))[np.digitize(numbers, [-2, -1, -0.3, 0.3, 1, 2])]), labels


def fit_and_predict(task: str, name: str, peer: Any, table: Any, labels: Any) -> Iterator[Comparison]:
    ours = NaiveBayes()
    yield compare(f"`fit`, {task}", name, partial(ours.fit, table, labels), partial(peer.fit, table, labels))
    np.testing.assert_allclose(ours.predict_proba(table[:1000]), peer.predict_proba(table[:1000]), atol=1e-5)
    yield compare(
        f"`predict_proba`, {task}", name, partial(ours.predict_proba, table), partial(peer.predict_proba, table)
    )


def comparisons() -> Iterator[Comparison]:
    flowers, species = load_iris(return_X_y=True)
    ours, theirs = (
        partial(model.fit(flowers, species).predict_proba, flowers[:1]) for model in (NaiveBayes(), GaussianNB())
    )
    yield compare("`predict_proba`, one flower", "GaussianNB", ours, theirs)
    yield from fit_and_predict("150 flowers", "GaussianNB", GaussianNB(), flowers, species)
    yield splits()
    for shape in (100_000, 20, 5), (1_000_000, 20, 5), (5_000, 300, 40):
        task = "{:,} rows × {} columns × {} classes".format(*shape)
        yield from fit_and_predict(task, "GaussianNB", GaussianNB(), *measurements(*shape))
    peer = make_pipeline(OrdinalEncoder(), CategoricalNB())
    yield from fit_and_predict("100,000 rows × 10 columns of words", "CategoricalNB", peer, *words(100_000, 10, 5))


def splits() -> Comparison:
    """The lesson's accuracy over many splits, with nothing cached."""
    flowers, species = load_iris(return_X_y=True)

    def ours() -> list[float]:
        iris_flowers._shuffled_rows.cache_clear()
        return [study.run(study.Setup(seed=seed)).accuracy for seed in range(study.SPLITS)]

    def theirs() -> list[float]:
        parts = (train_test_split(flowers, species, test_size=0.3, random_state=seed) for seed in range(study.SPLITS))
        return [GaussianNB().fit(known, names).score(tested, truth) for known, tested, names, truth in parts]

    np.testing.assert_allclose(ours(), theirs())
    return compare(f"accuracy over {study.SPLITS} iris splits", "GaussianNB", ours, theirs)


def notes() -> Iterator[str]:
    table, labels = measurements(1_000_000, 20, 5)
    peaks = []
    for model in NaiveBayes(), GaussianNB():
        tracemalloc.start()
        model.fit(table, labels).predict_proba(table)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    yield "Naive Bayes on 1,000,000 × 20, fit and predict: {:.0f} MB beyond the table; GaussianNB {:.0f} MB.".format(
        *peaks
    )
