"""Naive Bayes: how the classifier learns, and where it fails."""

from pages.naive_bayes.lesson import NaiveBayesLesson

__all__ = ["NaiveBayesLesson"]
