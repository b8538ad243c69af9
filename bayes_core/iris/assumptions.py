"""What naive Bayes assumes about irises, and what follows from it."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from bayes_core import rule
from bayes_core.iris import study
from bayes_core.iris.flowers import MEASUREMENTS, SPECIES, everyone
from bayes_core.iris.study import Setup, Study
from bayes_core.rule import Floats

PAIRS = tuple(combinations(range(len(MEASUREMENTS)), 2))


@dataclass(frozen=True)
class Repetition:
    """A classifier given `copies` of one measurement, and its confidence in its verdict at each of `sizes`."""

    copies: int
    study: Study
    sizes: Floats
    confidence: Floats


@dataclass(frozen=True)
class Underflow:
    """Many small likelihoods, multiplied as they are and added as logarithms."""

    observations: int
    likelihoods: tuple[float, float]
    products: tuple[float, ...]
    log_sums: tuple[float, ...]
    posterior: float


def correlations() -> Floats:
    """Within each species, for each of `PAIRS`. Independence would make them all 0. Shape: pairs × species.

    >>> float(correlations().max().round(2))
    0.86
    """
    first, second = np.transpose(PAIRS)
    matrices = np.array([np.corrcoef(everyone().of(species).T) for species in range(len(SPECIES))])
    return matrices[:, first, second].T


def repeated(setup: Setup, feature: str, copies: int) -> Repetition:
    """Copies add no information, but naive Bayes takes each for a new witness."""
    result = study.run(replace(setup, features=[feature] * copies, standardise=False))
    real = everyone().sizes[:, MEASUREMENTS.index(feature)]
    sizes = np.linspace(real.min(), real.max(), 240)
    return Repetition(copies, result, sizes, result.model.predict_proba(np.tile(sizes[:, None], copies)).max(axis=1))


def margins(plane: Study, across: Floats, up: Floats) -> Floats:
    """Each species' lead over the best of the others, in log odds, on a grid of two features.

    A species' decision region is where its lead is above 0. Shape: species × up × across.
    """
    points = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    logs = plane.model.predict_log_proba(points).T
    leads = [own - np.delete(logs, species, axis=0).max(axis=0) for species, own in enumerate(logs)]
    return np.reshape(leads, (len(SPECIES), len(up), len(across)))


def underflow(observations: int = 400, likelihoods: tuple[float, float] = (0.0101, 0.01)) -> Underflow:
    """
    >>> underflow().products, round(underflow().posterior, 6)
    ((0.0, 0.0), 0.981659)
    """
    products = tuple(math.prod([likelihood] * observations) for likelihood in likelihoods)
    log_sums = tuple(observations * math.log(likelihood) for likelihood in likelihoods)
    posterior = float(rule.update_from_logs([1, 1], log_sums).posterior[0])
    return Underflow(observations, likelihoods, products, log_sums, posterior)
