"""The real flowers, how they are split for training and testing, and a flower as someone pastes it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

from bayes_core.checks import BayesError, check_number, check_whole
from bayes_core.naive_bayes.table import Codes
from bayes_core.rule import Floats
from bayes_core.typed import quoted, read_number

Flower = Sequence[float | None]

MEASUREMENTS = ("sepal length", "sepal width", "petal length", "petal width")
SPECIES = ("setosa", "versicolor", "virginica")
USUAL_TEST_SHARE, USUAL_SEED = 0.3, 42
TEST_SHARES = 0.1, 0.8
SMALLEST, LARGEST = 0.01, 1000
LONGEST_ROW = 200

_GAPS = ("", "?", "-", "_", "na", "n/a", "nan", "none", "null", "blank")
_SPECIES_NAME = re.compile(rf"(iris[-_ ]?|i\. ?)?({'|'.join(SPECIES)})")
_DECORATION = re.compile(r"""(np\.)?array|^c(?=\()|[][(){}"']| *[cm]m|(?<=\d)\.$""")
_JOINING_WORD = re.compile(r",? +and +| *[x×] *(?=[\d.?])")
_LABEL = re.compile(r"(sepal|petal)[ _.]?(length|width)[ :=]*")
# In order of trust: a comma may be a decimal comma, and a space may be padding.
_SEPARATORS = (r"\t", r"[;|]", r",\s+", r",", r",?\s+", r"/")


@dataclass(frozen=True)
class Flowers:
    """`sizes` has a row per flower and a column per measurement, in cm; `species` holds positions in `SPECIES`."""

    sizes: Floats
    species: Codes

    def __len__(self) -> int:
        return len(self.species)

    def take(self, rows: Codes) -> "Flowers":
        return Flowers(self.sizes[rows], self.species[rows])

    def of(self, species: int) -> Floats:
        return self.sizes[np.flatnonzero(self.species == species)]

    @property
    def counts(self) -> list[int]:
        return [int(flowers) for flowers in np.bincount(self.species, minlength=len(SPECIES))]


@cache
def everyone() -> Flowers:
    """All 150, from scikit-learn's copy."""
    sizes, species = load_iris(return_X_y=True)
    sizes.flags.writeable = species.flags.writeable = False
    return Flowers(sizes, species)


def split(test_share: float = USUAL_TEST_SHARE, seed: int = USUAL_SEED) -> tuple[Flowers, Flowers]:
    """The flowers to train on and those held out, as `train_test_split` chooses them.

    >>> [part.counts for part in split()]
    [[31, 37, 37], [19, 13, 13]]
    """
    check_number("test_share", test_share, *TEST_SHARES)
    check_whole("seed", seed, 0, 2**32 - 1)
    rows, cut = _shuffled_rows(seed), math.ceil(float(test_share) * len(everyone()))
    training, held_out = everyone().take(rows[cut:]), everyone().take(rows[:cut])
    if 0 in training.counts:
        raise BayesError(f"This split leaves no {SPECIES[training.counts.index(0)]} to learn from. Try another seed.")
    return training, held_out


@lru_cache(maxsize=1024)
def _shuffled_rows(seed: int) -> Codes:
    """`train_test_split` holds out the first of these, whatever the share."""
    training, held_out = train_test_split(np.arange(len(everyone())), random_state=seed)
    return np.concatenate([held_out, training])


def read_flower(text: str) -> Flower:
    """One row of four measurements, as it comes from a file, a spreadsheet or Python.

    A species is ignored, and so is a row number in front. Measurements that are named may come in any order.

    >>> read_flower("5.1,3.5,1.4,0.2,Iris-setosa"), read_flower("5,1; 3,5; ?; 0,2")
    ((5.1, 3.5, 1.4, 0.2), (5.1, 3.5, None, 0.2))
    """
    if len(text) > LONGEST_ROW:
        raise BayesError("That is too long for one flower. Paste a single row.")
    plain = text.lower()
    if "cm" in plain and "mm" in plain:
        raise BayesError(f"{quoted(text)} mixes cm and mm. Give all the sizes in one unit.")
    row = _SPECIES_NAME.sub("species", _JOINING_WORD.sub(", ", _DECORATION.sub("", plain))).strip(" |\r\n")
    cells = _named_cells(row) if _LABEL.search(row) else _cells_in_order(row)
    if cells is None:
        raise BayesError(f"{quoted(text)} is not four sizes. Give them as in 5.1, 3.5, 1.4, 0.2, with ? for a blank.")
    per_cm = 10 if "mm" in plain else 1
    return checked([None if cell in _GAPS else float(read_number(cell) / per_cm) for cell in cells])


def checked(flower: Flower) -> Flower:
    """Four sizes, with None for each one that is blank or NaN."""
    if len(flower) != len(MEASUREMENTS):
        raise BayesError(f"flower must hold four values, each a number or None: {', '.join(MEASUREMENTS)}.")
    sizes = [None if size != size else size for size in flower]
    for name, size in zip(MEASUREMENTS, sizes, strict=True):
        if size is not None:
            check_number(name, size, SMALLEST, LARGEST)
    return tuple(None if size is None else float(size) for size in sizes)


def _named_cells(row: str) -> list[str] | None:
    """As in "petal length: 4.9, petal width: 1.6". None unless each name is followed by its own value."""
    before, *parts = _LABEL.split(row)
    names = [f"{organ} {side}" for organ, side in zip(parts[::3], parts[1::3], strict=True)]
    values = [value.partition("species")[0].strip(" ,;|\t\r\n") for value in parts[2::3]]
    if re.search(r"\d", before) or len(set(names)) < len(names) or not all(values):
        return None
    return [dict(zip(names, values, strict=True)).get(name, "") for name in MEASUREMENTS]


def _cells_in_order(row: str) -> list[str] | None:
    """The first separator that gives four single values wins: in 5,1 3,5 1,4 0,2 the comma does not."""
    for separator in _SEPARATORS:
        cells = _measurements([cell.strip() for cell in re.split(separator, row)])
        if len(cells) == len(MEASUREMENTS) and " " not in "".join(cells):
            return cells
    return None


def _measurements(cells: list[str]) -> list[str]:
    """Without a species, named or numbered, and without a row number."""
    named = "species" in cells
    cells = [cell for cell in cells if cell != "species"]
    extra = len(cells) - len(MEASUREMENTS)
    if extra not in (1, 2):
        return cells
    row_number, code = cells[0].isdigit(), not named and cells[-1] in ("0", "1", "2")
    if extra == 2:
        return cells[1:-1] if row_number and code and "." in "".join(cells) else cells
    # Where both or neither end could be the extra cell, as in five whole numbers, nothing is guessed.
    if not cells[-1] or (code and not row_number):
        return cells[:-1]
    return cells[1:] if row_number and not code and (named or "." in "".join(cells)) else cells
