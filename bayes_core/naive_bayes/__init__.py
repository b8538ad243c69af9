"""Naive Bayes: Bayes' formula with the columns of a table taken as independent, given the class."""

from bayes_core.naive_bayes.classifier import NaiveBayes, Verdicts
from bayes_core.naive_bayes.explanation import Explanation

__all__ = ["Explanation", "NaiveBayes", "Verdicts"]
