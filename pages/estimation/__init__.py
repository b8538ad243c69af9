"""Estimation: maximum likelihood, MAP and the posterior mean, for a normal mean and for a coin."""

from pages.estimation.lesson import Estimation

__all__ = ["Estimation"]
