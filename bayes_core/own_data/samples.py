"""Two tables to start from, both from the UCI Machine Learning Repository by way of scikit-learn."""

from functools import cache

import numpy as np
from sklearn.datasets import load_breast_cancer, load_wine

from bayes_core.checks import BayesError
from bayes_core.files import Table

SAMPLES = {"wine": "Wine", "cancer": "Breast cancer"}


@cache
def sample(name: str) -> Table:
    """With row numbers in front, as most spreadsheets have.

    >>> sample("wine").frame.shape
    (178, 15)
    """
    if name not in SAMPLES:
        raise BayesError(f"name must be one of {', '.join(SAMPLES)}, not {name!r}.")
    loaded = (load_wine if name == "wine" else load_breast_cancer)(as_frame=True)
    frame = loaded.data.copy()
    frame.insert(0, "row", np.arange(1, len(frame) + 1))
    if name == "wine":
        frame["cultivar"] = [f"cultivar {code + 1}" for code in loaded.target]
    else:
        frame["diagnosis"] = loaded.target_names[loaded.target]
    return Table.of(frame)
