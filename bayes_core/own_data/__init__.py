"""Naive Bayes on any table: choose the class and the clues, test it fairly, and classify new rows."""

from bayes_core.own_data.examples import Examples, guess_target, prepare
from bayes_core.own_data.prediction import Predictions, case_at, explain, predict
from bayes_core.own_data.samples import SAMPLES, sample
from bayes_core.own_data.validation import Study, study

__all__ = [
    "SAMPLES",
    "Examples",
    "Predictions",
    "Study",
    "case_at",
    "explain",
    "guess_target",
    "predict",
    "prepare",
    "sample",
    "study",
]
