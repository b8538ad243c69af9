"""Which column of a table is the class, and which are the clues."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bayes_core.checks import BayesError
from bayes_core.files import Column, Table
from bayes_core.files.cells import name_key
from bayes_core.files.columns import MOST_CATEGORIES, as_labels, as_numbers
from bayes_core.typed import quoted

MOST_CLASSES = 100
USES = {"number": "Number", "category": "Category", "out": "Left out"}
_MOST_SHARES = 2_000_000  # classes × categories, over all columns
_CLASS_NAMES = {"class", "target", "label", "outcome", "species", "diagnosis", "survived", "churn"}
_FEW_CLASSES = 20


@dataclass(frozen=True, eq=False)
class Examples:
    """The rows that have a class. In `clues`, numbers get a bell curve and categoricals are counted."""

    table: Table
    target: str
    clues: pd.DataFrame
    classes: pd.Categorical

    @property
    def categories(self) -> dict[str, "pd.Index[str]"]:
        """Those of each categorical clue."""
        kinds = self.clues.dtypes.items()
        return {str(name): kind.categories for name, kind in kinds if isinstance(kind, pd.CategoricalDtype)}

    @property
    def unlabelled(self) -> int:
        return len(self.table.frame) - len(self.classes)


def guess_target(table: Table) -> str:
    """A column with a name such as "class", or else the last that looks like one."""

    def promise(column: Column) -> tuple[bool, bool, bool, bool]:
        possible = 2 <= column.distinct <= MOST_CLASSES and not column.left_out
        is_last = column is table.columns[-1] and column.distinct <= min(_FEW_CLASSES, len(table.frame) / 2)
        return possible, name_key(column.name) in _CLASS_NAMES, is_last, column.kind == "category"

    return max(reversed(table.columns), key=promise).name


def usual_use(column: Column) -> str:
    return "out" if column.left_out else column.kind


def prepare(table: Table, target: str | None = None, uses: Mapping[str, str] | None = None) -> Examples:
    """`uses` maps a column's name to one of `USES`, where that is not to be as it was read.

    >>> examples = prepare(Table.of(pd.DataFrame({"Id": [1, 2, 3], "x": [0.5, 2, 4], "kind": ["A", None, "B"]})))
    >>> examples.target, list(examples.clues), list(examples.classes), examples.unlabelled
    ('kind', ['x'], ['A', 'B'], 1)
    """
    target, uses, frame = guess_target(table) if target is None else target, uses or {}, table.frame
    for name in target, *uses:
        if name not in frame:
            raise BayesError(f"The table has no column called {quoted(str(name))}.")
    if not set(uses.values()) <= set(USES):
        raise BayesError(f"uses must give one of {', '.join(USES)} for each name.")
    if len(table.columns) < 2:
        raise BayesError("Only one column was found; a class and a clue make two. Is the separator right?")
    _check_classes(next(column for column in table.columns if column.name == target))
    chosen = {column: uses.get(column.name, usual_use(column)) for column in table.columns if column.name != target}
    clues = pd.DataFrame(
        {column.name: _values(table, column, use) for column, use in chosen.items() if use != "out"}, copy=False
    )
    if clues.empty:
        raise BayesError("Every column but the class is left out, so there is nothing to learn from. Put one back in.")
    classes = as_labels(frame[target])
    categories = sum(column.distinct for column, use in chosen.items() if use == "category")
    if categories * len(classes.categories) > _MOST_SHARES:
        raise BayesError(f"Classes × categories comes to more than {_MOST_SHARES:,}. Leave some columns out.")
    if not (labelled := classes.codes >= 0).all():
        clues, classes = clues[labelled], classes[labelled]
    return Examples(table, target, clues, classes)


def _check_classes(column: Column) -> None:
    if not 2 <= column.distinct <= MOST_CLASSES:
        held = {0: "no values", 1: "only one value"}.get(column.distinct, f"{column.distinct:,} different values")
        raise BayesError(
            f"{quoted(column.name)} has {held}, and there must be 2 to {MOST_CLASSES} classes. "
            "Choose another class column."
        )


def _values(table: Table, column: Column, use: str) -> Any:
    if use == "number":
        numbers = as_numbers(table.frame[column.name], table.decimal)
        if column.distinct and np.isnan(numbers).all():
            raise BayesError(f"{quoted(column.name)} has no numbers in it. Use it as a category, or leave it out.")
        return numbers
    if column.distinct > MOST_CATEGORIES:
        raise BayesError(
            f"{quoted(column.name)} has {column.distinct:,} different values, and a column may have "
            f"{MOST_CATEGORIES:,} categories at most. Leave it out."
        )
    return as_labels(table.frame[column.name])
