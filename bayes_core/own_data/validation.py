"""Cross-validation: every row is classified by a model that has not seen it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes_core.checks import BayesError, check_whole
from bayes_core.naive_bayes import NaiveBayes, Verdicts
from bayes_core.naive_bayes.scoring import Confusion, confusion
from bayes_core.naive_bayes.table import Codes, Table
from bayes_core.own_data.examples import Examples

MOST_FOLDS = 20
_CELLS_AT_ONCE = 1_000_000
_MOST_CELLS_COPIED = 3_000_000


@dataclass(frozen=True, eq=False)
class Study:
    """`model` has learned from all the rows. `folds` says how models that each missed one fold did on it."""

    examples: Examples
    model: NaiveBayes
    folds: tuple[Confusion, ...]
    counts: Codes  # rows of each class

    @property
    def confusion(self) -> Confusion:
        counts = np.sum([fold.counts for fold in self.folds], axis=0)
        return Confusion(self.folds[0].classes, counts, sum(fold.undecided for fold in self.folds))

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def commonest(self) -> str:
        return self.folds[0].classes[self.counts.argmax()]

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the commonest class."""
        return float(self.counts.max() / self.counts.sum())

    @property
    def mistakes(self) -> dict[str, float]:
        return {
            "that is what always guessing the commonest class scores, with no clues at all": self.baseline,
            "that is what picking a class at random scores": 1 / len(self.counts),
        }


def study(
    examples: Examples, *, folds: int = 5, seed: int = 1, alpha: float = 1, ddof: int = 0, equal_priors: bool = False
) -> Study:
    """With fewer rows than `folds`, each row is a fold. `alpha` and `ddof` are those of `NaiveBayes`.

    >>> from bayes_core.own_data import prepare, sample
    >>> result = study(prepare(sample("wine")))
    >>> result.confusion.total, round(result.baseline, 3)
    (178, 0.399)
    """
    check_whole("folds", folds, 2, MOST_FOLDS)
    check_whole("seed", seed)
    clues, classes = examples.clues, examples.classes
    codes = classes.codes
    counts = np.bincount(codes)
    if counts.max() < 2:
        raise BayesError("No class has more than one row, so there is nothing to test on. Choose another class column.")

    def fit(rows: Table, labels: pd.Categorical | Codes) -> NaiveBayes:
        present = len(pd.unique(labels)) if equal_priors else 0
        return NaiveBayes([1 / present] * present if equal_priors else None, ddof, alpha).fit(rows, labels)

    # Rows are picked from an array several times faster, if a second copy of the table is affordable.
    is_array = not examples.categories and clues.size <= _MOST_CELLS_COPIED
    table: Table = np.ascontiguousarray(clues, dtype=float) if is_array else clues
    fold_of, names, results = deal(codes, folds, seed), tuple(classes.categories), []
    for fold in range(min(folds, len(classes))):
        hidden = fold_of == fold
        model = fit(table[~hidden], codes[~hidden])
        best = np.concatenate([verdicts.best for verdicts in classify_in_runs(model, table[hidden])])
        results.append(confusion(codes[hidden].astype(np.intp), np.append(model.classes_, -1)[best], names))
    return Study(examples, fit(clues, classes), tuple(results), counts)


def deal(classes: Codes, folds: int, seed: int) -> NDArray[np.int8]:
    """Each row's fold. The rows of each class are shuffled and dealt like cards, so every fold gets its share.

    >>> np.bincount(deal(np.array([0, 0, 0, 0, 1, 1]), 2, seed=1)[:4]).tolist()
    [2, 2]
    """
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    fold_of = np.empty(len(classes), np.int8)
    fold_of[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return fold_of


def classify_in_runs(model: NaiveBayes, clues: Table) -> Iterator[Verdicts]:
    """A run of rows at a time, since a million rows × 100 classes would take 800 MB at once."""
    step = _CELLS_AT_ONCE // max(len(model.classes_), clues.shape[1])
    return (model.classify(clues[start : start + step]) for start in range(0, len(clues), step))
