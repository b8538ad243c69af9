"""Is this an iris at all? Bayes' formula only shares belief among the species offered, however badly they all fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import chdtri

from bayes_core.formats import in_words, number
from bayes_core.iris.flowers import MEASUREMENTS, SPECIES, Flower, everyone
from bayes_core.naive_bayes import NaiveBayes
from bayes_core.naive_bayes.gaussian import Bells
from bayes_core.rule import Floats

RARITY = 1_000_000  # a flower is refused if fewer than one in this many of each species would be as unusual
_CONVINCING = 1_000  # another unit is suggested only if it makes the flower far less unusual than that
_OUTSIDE = 4  # standard deviations
_CM_PER = {"millimetres": 0.1, "inches": 2.54}


@dataclass(frozen=True)
class Doubt:
    """Why a flower gets no verdict. `distances` are sums of squared z-scores, by species, and `limit` is their bar.

    If the flower looks measured in another `unit`, `converted` is the same flower in cm.
    """

    reason: str
    distances: tuple[float, ...]
    limit: float
    unit: str = ""
    converted: Flower = ()


@cache
def typical() -> Bells:
    """Each species' bell curves over all the real flowers, so that what passes for an iris is the same in any split."""
    return NaiveBayes().fit(everyone().sizes, everyone().species).bells_


def doubt(flower: Flower, prior: Sequence[float]) -> Doubt | None:
    """None if the flower resembles a species that the prior allows.

    >>> doubt([58, 27, 41, 10], [1, 1, 1]).converted
    (5.8, 2.7, 4.1, 1.0)
    """
    given = sum(size is not None for size in flower)
    if not given:
        return None
    distances, limit = _distances(flower), float(chdtri(given, 1 / RARITY))
    resembled = [place for place, distance in enumerate(distances) if distance <= limit]
    if any(prior[place] for place in resembled):
        return None
    if resembled:
        names = in_words([SPECIES[place] for place in resembled])
        return Doubt(f"It resembles only {names}, which your priors rule out.", distances, limit)
    for unit, cm in _CM_PER.items():
        converted = tuple(size and round(size * cm, 6) for size in flower)
        if min(_distances(converted)) <= chdtri(given, 1 / _CONVINCING):
            reason = f"It resembles none of the three species, and looks like {unit}."
            return Doubt(reason, distances, limit, unit, converted)
    return Doubt(f"It resembles none of the three species. {_disagreement(flower)}", distances, limit)


def _z_scores(flower: Flower) -> Floats:
    """Standard deviations from each species' mean, with NaN for a blank. Shape: species × measurements."""
    scores: Floats = np.abs(np.array(flower, dtype=float) - typical().means) / np.sqrt(typical().variances)
    return scores


def _distances(flower: Flower) -> tuple[float, ...]:
    return tuple(np.nansum(_z_scores(flower) ** 2, axis=1).tolist())


def _disagreement(flower: Flower) -> str:
    scores = _z_scores(flower)
    given = {place: size for place, size in enumerate(flower) if size is not None}
    strays = [
        f"a {MEASUREMENTS[place]} of {number(size)} cm"
        for place, size in given.items()
        if scores[:, place].min() > _OUTSIDE
    ]
    if strays:
        return f"None of them has {' or '.join(strays)}."
    camps: dict[str, list[str]] = {}
    for place in given:
        camps.setdefault(SPECIES[scores[:, place].argmin()], []).append(MEASUREMENTS[place])
    if len(camps) == 1:
        return f"Its measurements are nearest to {next(iter(camps))}, but together too far from it."
    claims = (
        f"{in_words(names)} {'points' if len(names) == 1 else 'point'} to {camp}" for camp, names in camps.items()
    )
    return f"Its measurements disagree: {'; '.join(claims)}."
