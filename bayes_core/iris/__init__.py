"""Fisher's 150 irises, measured by Edgar Anderson: naming one flower, and studying the classifier that does it."""

from bayes_core.iris.flowers import MEASUREMENTS, SPECIES, Flower, read_flower
from bayes_core.iris.naming import Identification, identify

__all__ = ["MEASUREMENTS", "SPECIES", "Flower", "Identification", "identify", "read_flower"]
