"""The classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from bayes_core.checks import BayesError, check_number
from bayes_core.naive_bayes import explanation
from bayes_core.naive_bayes.categorical import fit_shares
from bayes_core.naive_bayes.gaussian import fit_bells, moments
from bayes_core.naive_bayes.table import Codes, Layout, as_floats, as_table, chunks, encode_classes, listed
from bayes_core.rule import Floats
from bayes_core.typed import quoted

Priors = Sequence[float] | Mapping[Any, float] | Floats | None

_LARGEST = 1e140  # so that a sum of squares still fits in a float
_PRIOR_TOLERANCE = 5e-4  # lets priors be typed to four places


@dataclass(frozen=True)
class Verdicts:
    """One entry per row. `best` is a position in `classes_`, the first if several tie.

    A row that is impossible under every class has a `best` of -1 and probabilities of 0.
    """

    probabilities: Floats
    best: Codes
    tied: NDArray[np.bool_]


class NaiveBayes(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Naive Bayes for any table: numeric columns are Gaussian, and all others categorical.

    `priors` are probabilities, in the order of `classes_` or by class; by default, the classes' shares in training.
    Variances are divided by n - `ddof`. `alpha` is added to the count of every category in every class.
    A gap (None or NaN) is left out, in training and in prediction, and so is a category that training never saw.

    >>> model = NaiveBayes().fit([[1], [2], [3], [5], [6], [7]], list("AAABBB"))
    >>> model.predict_proba([[3.5]]).round(6)
    array([[0.952574, 0.047426]])
    >>> model.explain([4]).winners
    ['A', 'B']
    """

    def __init__(self, priors: Priors = None, ddof: float = 0, alpha: float = 1.0) -> None:
        self.priors = priors
        self.ddof = ddof
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        """Learn each class's prior, and its bell curve or category shares in each column."""
        check_number("ddof", self.ddof, 0)
        check_number("alpha", self.alpha, 0, _LARGEST)
        table = as_table(X)
        if not table.shape[1]:
            raise BayesError(f"X has 0 feature(s) (shape={table.shape}) while a minimum of 1 is required.")
        classes, codes = encode_classes(y, len(table))
        if codes.min() < 0:
            table, codes = table[codes >= 0], codes[codes >= 0]
        layout = Layout.of(table)
        numbers, columns = layout.split(table)
        prior = class_shares(codes) if self.priors is None else _checked_priors(self.priors, classes.tolist())
        with np.errstate(over="ignore", invalid="ignore"):
            known, means, squares = moments(numbers, codes, len(classes))
        if not (np.abs(means) + np.sqrt(squares) < _LARGEST).all():
            _check_size(as_floats(numbers), layout)
        self.bells_ = fit_bells(known, means, squares, self.ddof)
        self.shares_ = [fit_shares(column, codes, len(classes), float(self.alpha)) for column in columns]
        self.classes_, self.class_prior_ = classes, prior
        self.layout_, self.n_features_in_ = layout, table.shape[1]
        return self

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """As in scikit-learn, it exists only after training on columns that are all named by strings."""
        names = self._fitted_layout().names
        if not all(isinstance(name, str) for name in names):
            raise AttributeError("feature_names_in_ needs training columns that are named by strings.")
        return np.array(names, dtype=object)

    def predict_proba(self, X: Any) -> Floats:
        """Each row's posterior. Shape: rows × classes."""
        log_joint = self._possible_log_joint(X)
        return _normalise(log_joint).T

    def predict_log_proba(self, X: Any) -> Floats:
        log_joint = self._possible_log_joint(X)
        log_joint -= np.logaddexp.reduce(log_joint, axis=0)
        return log_joint.T

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's most probable class; of classes that tie, the first."""
        best: Codes = explanation.leaders(self._possible_log_joint(X)).argmax(axis=0)
        return self.classes_.take(best)

    def classify(self, X: Any) -> Verdicts:
        """Like `predict` with `predict_proba`, but it reports ties, and impossible rows do not stop the rest."""
        log_joint = self._log_joint(X)
        possible = log_joint.max(axis=0) > -np.inf
        log_joint[:, ~possible] = 0
        leaders = explanation.leaders(log_joint) & possible
        best = np.where(possible, leaders.argmax(axis=0), -1)
        return Verdicts((_normalise(log_joint) * possible).T, best, leaders.sum(axis=0) > 1)

    def explain(self, case: "Mapping[Any, Any] | Sequence[Any] | pd.Series[Any] | Floats") -> explanation.Explanation:
        """One case's verdict with its reasons. Give values in column order, or by name, omitting any that are blank."""
        layout = self._fitted_layout()
        if isinstance(case, pd.Series) and not layout.named:
            case = case.tolist()
        if isinstance(case, Mapping | pd.Series):
            given = dict(case)
            if isinstance(case, Mapping) and (unknown := [name for name in given if name not in layout.names]):
                raise BayesError(f"The model has no column called {listed(unknown)}.")
            case = [given.get(name) for name in layout.names]
        values = [np.nan if value is None else value for value in case]
        numbers = as_floats(layout.split(as_table([values]))[0])
        _check_size(numbers, layout)
        clues: dict[int, explanation.Clue] = {}
        with np.errstate(over="ignore"):
            for index, place in enumerate(layout.numeric):
                clues[place] = explanation.measurement(layout.label(place), numbers[0, index], self.bells_, index)
        for place, shares in zip(layout.categorical, self.shares_, strict=True):
            clues[place] = explanation.category(layout.label(place), values[place], shares)
        classes = [str(name) for name in self.classes_]
        return explanation.weigh(classes, self.class_prior_, [clues[place] for place in sorted(clues)])

    def _log_joint(self, X: Any) -> Floats:
        """log prior + the sum of every column's log likelihood. Shape: classes × rows."""
        numeric, columns = self._fitted_layout().split(as_table(X))
        numbers = as_floats(numeric)
        with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
            log_joint = self.bells_.log_likelihood(numbers)
            if not np.isfinite(log_joint.sum()):
                _check_size(numbers, self.layout_)
                log_joint[~np.isfinite(log_joint)] = -np.inf  # too far out for even a logarithm
            log_joint += np.log(self.class_prior_)[:, None]
        for shares, column in zip(self.shares_, columns, strict=True):
            log_joint += shares.log_shares.take(shares.encode(column), axis=1)
        return log_joint

    def _possible_log_joint(self, X: Any) -> Floats:
        log_joint = self._log_joint(X)
        impossible = log_joint.max(axis=0) == -np.inf
        if impossible.any():
            raise BayesError(
                f"Row {impossible.argmax() + 1:,} is impossible under every class, so there is no winner. "
                "Smoothing (alpha above 0) allows for what training never saw."
            )
        return log_joint

    def _fitted_layout(self) -> Layout:
        if not hasattr(self, "layout_"):
            raise NotFittedError("This NaiveBayes has learned nothing yet: call fit first.")
        return self.layout_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def class_shares(codes: Codes) -> Floats:
    """The default prior: each class's share of the rows."""
    return np.bincount(codes) / len(codes)


def _normalise(log_joint: Floats) -> Floats:
    """Bayes' formula for every row at once, in place. Subtracting the largest first keeps `exp` from underflowing."""
    for rows in chunks(*log_joint.T.shape):
        joint = log_joint[:, rows]
        joint -= joint.max(axis=0)
        np.exp(joint, out=joint)
        joint /= joint.sum(axis=0)
    return log_joint


def _checked_priors(priors: Any, classes: list[Any]) -> Floats:
    if isinstance(priors, Mapping):
        priors = [priors[name] for name in classes] if set(priors) == set(classes) else ()
    if np.shape(np.asarray(priors, dtype=object)) != (len(classes),):
        raise BayesError(f"priors must hold one probability for each class: {listed(classes)}.")
    for prior in priors:
        check_number("each of the priors", prior, 0, 1)
    weights = np.array(priors, dtype=float)
    if abs(weights.sum() - 1) > _PRIOR_TOLERANCE:
        raise BayesError(f"priors must add up to 1, not {weights.sum():g}.")
    weights /= weights.sum()
    return weights


def _check_size(numbers: Floats, layout: Layout) -> None:
    too_large = np.abs(numbers) > _LARGEST
    if too_large.any():
        row, column = np.unravel_index(too_large.argmax(), numbers.shape)
        name = quoted(layout.label(layout.numeric[column]))
        raise BayesError(f"{name} must hold finite numbers within ±{_LARGEST:g}, not {numbers[row, column]:g}.")
