"""A table from a CSV file, other separated text or a workbook."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bayes_core.checks import BayesError
from bayes_core.files import cells
from bayes_core.files.columns import Column, Habits, Kind, Values, describe, kind_of, read_column
from bayes_core.files.grid import Grid, Hints, read_grid
from bayes_core.files.rows import Progress, read_rows, release_memory
from bayes_core.files.text import Source

_LONGEST_NAME = 100
_LONG = 200_000  # rows, beyond which the work on one column takes tens of megabytes
_LARGE = 2_000_000  # cells, beyond which numbers are stored in the narrowest type that holds them exactly


@dataclass(frozen=True, eq=False)
class Table:
    """What was read. `frame` has every column, as numbers or as a categorical, with NaN for a gap."""

    frame: pd.DataFrame
    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()
    has_header: bool = True
    decimal: str | None = None  # the mark, if any number gave it away
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Table":
        """From a DataFrame of numbers and labels."""
        values = {str(name): _values(column) for name, column in frame.items()}
        return cls(pd.DataFrame(values), tuple(describe(name, column) for name, column in values.items()))


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    like: Table | None = None,
    keep_case: bool = False,
    progress: Progress | None = None,
) -> Table:
    """Whatever is left as None is worked out from the file. `progress` is called with the share that is done.

    `like` is a table whose columns this one should share: it settles what a few rows could leave in doubt.

    >>> import io
    >>> table = read_table(io.BytesIO(b"Pets\\n\\nId;Mass;Kind\\n1;4,5;cat\\n2;?;Cat \\n3;1.030,5;horse\\n"))
    >>> table.frame
       Id    Mass   Kind
    0   1     4.5    cat
    1   2     NaN    cat
    2   3  1030.5  horse
    >>> table.columns[0].left_out
    'row numbers'
    """
    if decimal not in (None, ".", ","):
        raise BayesError(f"decimal must be '.' or ',', not {decimal!r}.")
    report = progress or (lambda share: None)
    rows = read_rows(source, sheet, separator, lambda share: report(share / 2))
    kinds: dict[str, Kind] = {}
    if like and like.has_header:
        kinds = {cells.name_key(str(name)): kind_of(column) for name, column in like.frame.items()}
    hints = Hints(spaced=rows.separator == " ", names=kinds.keys(), labels=_labels(like) if like else ())
    grid = read_grid(rows.blocks, header, hints)
    given, notes = grid.outline.names, [*rows.notes, *grid.notes]
    table_mark = decimal or _table_mark(grid) or (like.decimal if like else None)
    habits = Habits(decimal, table_mark, rows.separator, keep_case)
    values: dict[str, Values] = {}
    columns: list[Column] = []
    for index, name in enumerate(_unique_names(given)):
        texts = grid.column(index, may_repeat=True)
        if not given[index] and texts.distinct[:2].to_pylist() == [""]:
            continue  # a margin, or a separator that ends every line
        column, remarks = read_column(name, texts, kinds.get(cells.name_key(name)), habits)
        columns.append(describe(name, column, named=bool(given[index]), first=not columns))
        large = grid.height * len(given) > _LARGE and isinstance(column, np.ndarray)
        values[name] = _narrow(np.asarray(column)) if large else column
        notes += remarks
        if grid.height > _LONG:
            release_memory()
        report(0.5 + (index + 1) / len(given) / 2)
    frame, has_header = pd.DataFrame(values, copy=False), grid.outline.has_header
    return Table(frame, tuple(columns), tuple(notes), has_header, table_mark, rows.sheets, rows.sheet)


def _labels(table: Table) -> set[str]:
    """A hundred from each column are enough to recognise one of the table's rows."""
    columns = (column for _, column in table.frame.items() if isinstance(column.dtype, pd.CategoricalDtype))
    return {label.casefold() for column in columns for label in column.cat.categories[:100]}


def _table_mark(grid: Grid) -> str | None:
    """The decimal mark that the opening rows give away, for the columns that do not."""
    texts, codes = grid.parts[0]
    return cells.read_numbers(texts.take(np.unique(codes[:1000])[:5000]), one_unit=False).mark(margin=10)


def _unique_names(given: Sequence[str]) -> list[str]:
    """
    >>> _unique_names(["", "x", "x"])
    ['Column 1', 'x', 'x (2)']
    """
    names: dict[str, None] = {}
    for place, name in enumerate(given, 1):
        name = name[:_LONGEST_NAME] or f"Column {place}"
        numbered = (f"{name} ({copy})" for copy in range(2, len(given) + 2))
        names[name if name not in names else next(other for other in numbered if other not in names)] = None
    return list(names)


def _narrow(values: NDArray[Any]) -> NDArray[Any]:
    with np.errstate(over="ignore"):
        for narrower in (np.int8, np.int32) if values.dtype.kind == "i" else (np.float32,):
            if np.array_equal(narrow := values.astype(narrower), values, equal_nan=True):
                return narrow
    return values


def _values(column: pd.Series) -> Values:
    if column.dtype.kind in "iuf":
        return column.to_numpy(float, na_value=np.nan) if column.hasnans else column.to_numpy()
    return pd.Categorical(column.astype("str"))
