"""Arrays, lists and DataFrames, checked and split into numeric and categorical columns.

Where scikit-learn has a standard wording for a bad input, the message uses it, so that it can be searched for.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from warnings import warn

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.exceptions import DataConversionWarning

from bayes_core.checks import BayesError
from bayes_core.rule import Floats
from bayes_core.typed import quoted

Codes = NDArray[np.intp]
Table = pd.DataFrame | NDArray[Any]

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "empty")
_CELLS_IN_A_CHUNK = 100_000
_MOST_NAMED = 5


@dataclass(frozen=True)
class Layout:
    """The columns that a model was trained on: their names, and the positions of each kind."""

    names: tuple[Hashable, ...]
    named: bool
    numeric: list[int]
    categorical: list[int]

    @classmethod
    def of(cls, table: Table) -> "Layout":
        places = list(range(table.shape[1]))
        if not isinstance(table, pd.DataFrame):
            return cls(tuple(places), False, places, [])
        is_numeric = [_holds_numbers(column) for _, column in table.items()]
        return cls(
            tuple(table.columns),
            not isinstance(table.columns, pd.RangeIndex),
            [place for place in places if is_numeric[place]],
            [place for place in places if not is_numeric[place]],
        )

    def label(self, place: int) -> str:
        return str(self.names[place]) if self.named else f"column {place + 1}"

    def split(self, table: Table) -> tuple[Table, list["pd.Series[Any]"]]:
        """The numeric columns together, for `as_floats`, and each categorical one."""
        table = self._matched(table)
        if not isinstance(table, pd.DataFrame) and not self.categorical:
            return table, []
        frame = pd.DataFrame(table)
        numbers = frame.iloc[:, self.numeric] if self.categorical else frame
        if any(dtype.kind not in "iuf" for dtype in numbers.dtypes):
            numbers = pd.DataFrame({place: self._as_numbers(frame, place) for place in self.numeric})
        return numbers, [frame.iloc[:, place] for place in self.categorical]

    def _matched(self, table: Table) -> Table:
        """By name where both sides have names, and otherwise by position."""
        if self.named and isinstance(table, pd.DataFrame) and not isinstance(table.columns, pd.RangeIndex):
            if missing := [name for name in self.names if name not in table.columns]:
                raise BayesError(f"The new rows have no column called {listed(missing)}.")
            return table if tuple(table.columns) == self.names else table[list(self.names)]
        if table.shape[1] != len(self.names):
            raise BayesError(
                f"X has {table.shape[1]} features, but NaiveBayes is expecting {len(self.names)} features as input."
            )
        return table

    def _as_numbers(self, frame: pd.DataFrame, place: int) -> "pd.Series[float]":
        column = frame.iloc[:, place].astype(object)
        numbers = pd.to_numeric(column, errors="coerce")
        if len(wrong := column[numbers.isna() & column.notna()]):
            raise BayesError(f"{quoted(self.label(place))} must hold numbers, not {quoted(str(wrong.iloc[0]))}.")
        return numbers


def as_table(rows: Any) -> Table:
    """A numeric array if `rows` are all numbers, or else a DataFrame."""
    if isinstance(rows, pd.DataFrame):
        if not rows.columns.is_unique:
            raise BayesError(f"X has more than one column called {listed(rows.columns[rows.columns.duplicated()])}.")
        return rows
    if issparse(rows):
        raise BayesError("X must not be sparse. Convert it with X.toarray().")
    try:
        array = np.asarray(rows)
    except ValueError:
        raise BayesError("X must have the same number of values in every row.") from None
    if array.ndim != 2:
        raise BayesError("X must have a row for each case. Reshape your data: one case is [[1, 2]], not [1, 2].")
    if array.dtype.kind == "c":
        raise BayesError("Complex data not supported: X must hold real numbers or categories.")
    # As objects, or a row that mixes numbers and words would become all words.
    return array if array.dtype.kind in "iuf" else pd.DataFrame(np.asarray(rows, dtype=object), dtype=object)


def as_floats(numbers: Table) -> Floats:
    """A matrix with NaN for each gap. It may be a copy, so a large table is converted a chunk at a time."""
    if isinstance(numbers, pd.DataFrame):
        return numbers.to_numpy(dtype=float, na_value=np.nan)
    return numbers.astype(float, copy=False)


def encode_classes(y: Any, rows: int) -> tuple[NDArray[Any], Codes]:
    """The sorted classes, and each row's position among them: -1 for a row with no class."""
    if y is None:
        raise BayesError("NaiveBayes requires y to be passed, but the target y is None.")
    labels = y if isinstance(y, pd.Series | pd.Categorical | np.ndarray) else np.asarray(y, dtype=object)
    if labels.shape not in ((rows,), (rows, 1)):
        raise BayesError(f"y must hold one class for each of the {rows:,} rows of X.")
    if labels.ndim > 1:
        warn("A column-vector y was passed when a 1d array was expected.", DataConversionWarning, stacklevel=3)
        labels = np.ravel(labels)
    codes, uniques = pd.factorize(labels)
    found = uniques.tolist()
    if not found:
        raise BayesError("There is nothing to learn from: no row has a class.")
    try:
        ordered = sorted(found)
    except TypeError:
        raise BayesError("y must not mix numbers and text.") from None
    classes = np.array(ordered)
    if classes.dtype.kind == "f" and np.isinf(classes).any():
        raise BayesError("y must hold classes, not infinity.")
    if classes.dtype.kind == "f" and (classes % 1).any() and len(classes) > max(2, rows / 2):
        raise BayesError("y must hold classes, but it looks like a continuous measurement.")
    return classes, np.append(classes.searchsorted(found), -1)[codes]


def chunks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows small enough to stay in the processor's cache, which is what makes a large table quick."""
    step = max(64, _CELLS_IN_A_CHUNK // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


def listed(names: "Sequence[object] | pd.Index[Any]") -> str:
    """
    >>> listed(["a", "b"]), listed(range(7))
    ('“a”, “b”', '“0”, “1”, “2”, “3”, “4” and 2 more')
    """
    rest = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(quoted(str(name)) for name in names[:_MOST_NAMED]) + rest


def _holds_numbers(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "iuf" or (column.dtype == object and pd.api.types.infer_dtype(column) in _NUMBERS)
