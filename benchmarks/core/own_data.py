"""Reading a table whose form is not known, and cross-validating on it."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import clevercsv
import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from bayes_core import files, own_data
from bayes_core.own_data.validation import deal
from benchmarks.timing import Comparison, compare


def made_up(rows: int, columns: int) -> bytes:
    generator = np.random.default_rng(0)
    classes = generator.integers(5, size=rows)
    numbers = (generator.normal(size=(rows, columns)) + 0.3 * classes[:, None]).round(3)
    frame = pd.DataFrame(numbers).add_prefix("x").assign(kind=np.array(list("ABCDE"))[classes])
    return frame.to_csv(index=False).encode()


def with_scikit_learn(examples: own_data.Examples) -> float:
    classes = examples.classes.codes
    folds = PredefinedSplit(deal(classes, 5, seed=1))
    called = cross_val_predict(GaussianNB(var_smoothing=0), examples.clues, classes, cv=folds)
    GaussianNB(var_smoothing=0).fit(examples.clues, classes)
    return float(np.mean(called == classes))


def comparisons() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, columns in (1000, 10), (100_000, 20):
            path.write_bytes(made_up(rows, columns))
            size, ours = f"{rows:,} rows × {columns + 1} columns", partial(files.read_table, path)
            peers = {
                "pandas, finding the separator": partial(pd.read_csv, path, sep=None, engine="python"),
                "clevercsv, from a sample": partial(clevercsv.read_dataframe, str(path), num_chars=10_000),
                "pandas, told the format": partial(pd.read_csv, path),
            }
            for peer, theirs in peers.items():
                assert np.allclose(ours().frame.iloc[:, :-1], theirs().iloc[:, :-1])
                yield compare(f"`read_table`, {size}", peer, ours, theirs)
            examples = own_data.prepare(ours())
            study, plain = partial(own_data.study, examples), partial(with_scikit_learn, examples)
            assert study().accuracy == plain()
            yield compare(f"five folds and a final fit, {size}", "scikit-learn", study, plain)
