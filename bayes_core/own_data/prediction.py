"""New rows, and one typed-in case, put to a model that has learned from a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bayes_core.checks import BayesError
from bayes_core.files import Table
from bayes_core.files.cells import name_key
from bayes_core.files.columns import as_labels, as_numbers, kind_of
from bayes_core.formats import count, counted
from bayes_core.naive_bayes import Explanation
from bayes_core.naive_bayes.table import listed
from bayes_core.own_data.examples import Examples
from bayes_core.own_data.validation import Study, classify_in_runs
from bayes_core.typed import quoted

MOST_CLASSES_LISTED = 10
_PLACES = 6
_REMARKS = ("", "a tie", "impossible under every class")


@dataclass(frozen=True, eq=False)
class Predictions:
    """`frame` has the new rows' own columns, and then the `added` ones."""

    frame: pd.DataFrame
    added: tuple[str, ...]
    notes: tuple[str, ...]


def predict(result: Study, new: Table) -> Predictions:
    """Columns are matched by name, in any order or letter case. Probabilities are rounded to six places."""
    examples, classes = result.examples, result.model.classes_
    names = _matched_names(examples, new)
    clues = pd.DataFrame(
        {name: _like(trained, new.frame[names[name]], new.decimal) for name, trained in examples.clues.items()},
        copy=False,
    )
    every_class = len(classes) <= MOST_CLASSES_LISTED
    runs = [
        (run.best, run.tied, run.probabilities if every_class else run.probabilities.max(axis=1, keepdims=True))
        for run in classify_in_runs(result.model, clues)
    ]
    best, tied, chances = map(np.concatenate, zip(*runs, strict=True))
    chances.round(_PLACES, out=chances)
    chances[best < 0] = np.nan
    called = pd.Categorical.from_codes(best, pd.Index(classes, dtype="str"))
    titles = [f"P({name})" for name in classes] if every_class else ["P(predicted)"]
    added: dict[str, Any] = {f"predicted {examples.target}": called, **dict(zip(titles, chances.T, strict=True))}
    if tied.any() or (best < 0).any():
        added["remark"] = pd.Categorical.from_codes(tied + 2 * (best < 0), pd.Index(_REMARKS))
    while clashes := [name for name in added if name in new.frame]:  # as in a file that has been through here before
        added = {name + " (new)" * (name in clashes): values for name, values in added.items()}
    notes = [*new.notes, *_notes(examples, clues, tied, best)]
    if examples.target in names:
        truth = as_labels(new.frame[names[examples.target]], called.categories)
        if known := int(truth.notna().sum()):
            right = (np.append(called.categories.get_indexer(truth.categories), -1)[truth.codes] == best) & (best >= 0)
            notes.insert(
                0, f"The file gives the class of {counted(known, 'row')}: {count(int(right.sum()))} predicted right."
            )
    return Predictions(pd.concat([new.frame, pd.DataFrame(added, copy=False)], axis=1), tuple(added), tuple(notes))


def case_at(examples: Examples, row: int) -> dict[str, float | str | None]:
    """One example's values by name, with None for a gap."""
    values = {str(name): column.iloc[row] for name, column in examples.clues.items()}
    return {name: None if pd.isna(v) else v if isinstance(v, str) else float(v) for name, v in values.items()}


def explain(result: Study, case: Mapping[str, float | str | None]) -> Explanation:
    """As `NaiveBayes.explain`, but a category is recognised however it is spelt."""
    spelt: dict[str, Any] = dict(case)
    for name, value in case.items():
        if isinstance(value, str) and name in result.examples.clues:
            trained = result.examples.clues[name]
            if kind_of(trained) == "category" and value not in trained.cat.categories:
                spelt[name] = as_labels(pd.Series([value], dtype="category"), trained.cat.categories)[0]
    return result.model.explain(spelt)


def _matched_names(examples: Examples, new: Table) -> dict[Any, str]:
    """For each column of the examples' table, the new table's column of that name."""
    theirs, ours = list(new.frame.columns), list(examples.table.frame.columns)
    if not examples.table.has_header and not new.has_header:
        ours = ours if len(theirs) == len(ours) else [name for name in ours if name != examples.target]
        if len(theirs) != len(ours):
            raise BayesError(
                f"Neither file has a header, so columns are matched by position. The second has {len(theirs)}; "
                f"it needs {len(ours)}, or {len(ours) + 1} with the class."
            )
        return dict(zip(ours, theirs, strict=True))
    spare = {name_key(name): name for name in theirs if name not in ours}
    found = {name: name if name in theirs else spare.pop(name_key(name), None) for name in ours}
    if missing := [name for name in examples.clues.columns if found[name] is None]:
        has = f"It has {listed(theirs)}."
        if not new.has_header:
            has = "It seems to have no header. Put the column names in its first line."
        raise BayesError(f"The second file has no column called {listed(missing)}. {has}")
    return {name: match for name, match in found.items() if match is not None}


def _like(trained: "pd.Series[Any]", column: "pd.Series[Any]", mark: str | None) -> Any:
    if kind_of(trained) == "category":
        return as_labels(column, trained.cat.categories)
    numbers = as_numbers(column, mark)
    if column.notna().any() and np.isnan(numbers).all():
        raise BayesError(f"In the second file, {quoted(str(column.name))} has no numbers in it, as it did in training.")
    return numbers


def _notes(examples: Examples, clues: pd.DataFrame, tied: Any, best: Any) -> list[str]:
    notes = []
    for name, column in clues.items():
        if kind_of(column) == "category":
            unseen = column.cat.categories.difference(pd.Index(examples.clues[name].dropna().unique().tolist()))
            if len(unseen):
                notes.append(f"Never seen in {quoted(str(name))} in training, and so skipped: {listed(unseen)}.")
    if ties := int(tied.sum()):
        notes.append(f"Classes tie in {counted(ties, 'row')}; the first is given, with a remark.")
    if impossible := int((best < 0).sum()):
        notes.append(f"Impossible under every class, and so left blank: {counted(impossible, 'row')}. Smoothing helps.")
    return notes
