"""One column of texts as numbers or categories, and whether it is worth learning from."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bayes_core.files import cells
from bayes_core.files.grid import Texts
from bayes_core.files.rows import matches
from bayes_core.formats import counted, number
from bayes_core.typed import quoted

Kind = Literal["number", "category"]
Values = NDArray[Any] | pd.Categorical
MOST_CATEGORIES = 1000
_FEW = 20
_MOST_CODES = 6
_ID_NAMES = {"id", "index", "idx", "row", "rowid", "rownames", "rownumber", "no", "nr", "sno", "obs", "#", "unnamed0"}
_ID_ENDINGS = {"id", "uuid", "guid", "key", "number", "no", "nr", "code", "#"}
_NOTE_ENDINGS = {"comment", "comments", "notes", "remark", "remarks", "description"}


@dataclass(frozen=True)
class Column:
    """`kind` is how a classifier should take it, and `left_out` is why it should not, or ""."""

    name: str
    kind: Kind
    gaps: int
    distinct: int
    left_out: str
    examples: str


def read_column(
    name: str, texts: Texts, kind: Kind | None, mark: str | None, table_mark: str | None, keep_case: bool
) -> tuple[Values, list[str]]:
    """The values, and notes on any that were changed. `mark` is the decimal mark, if the user has given one."""
    counts, gap = texts.counts(), matches(texts.distinct, cells.GAP_AMONG_NUMBERS)
    numbers = cells.read_numbers(texts.distinct)
    unread = ~gap & ~numbers.readable
    if kind is None:
        # One slip does not make a column of measurements into labels, but 0, 1, 2, 3+ are labels, and so is 007.
        slips = 5 * counts[unread].sum() <= counts[~gap].sum() and 4 * unread.sum() <= numbers.readable.sum()
        padded = matches(texts.distinct, r"^(0\d+|\d{16,})$").any()  # A float would lose its digits.
        kind = "number" if slips and numbers.readable.any() and not padded else "category"
    if kind == "category":
        return _read_labels(name, texts, keep_case)
    notes = []
    mark = mark or numbers.mark() or table_mark
    if mark is None and numbers.ambiguous.any():
        mark, notes = _settle_mark(name, texts.distinct, numbers)
    if unread.any():
        notes.append(
            f"In {quoted(name)}, {counted(int(counts[unread].sum()), 'cell')} could not be read as a number like the "
            f"rest, such as {quoted(texts.distinct.filter(unread)[0].as_py())}. Such a cell counts as a gap."
        )
    return _compact(numbers.values(mark or "."))[texts.codes], notes


def describe(name: str, values: Values, *, named: bool = True, first: bool = False) -> Column:
    if isinstance(values, pd.Categorical):
        labels, gaps = _texts(values.categories), int((values.codes < 0).sum())
        examples = ", ".join(label[:30] for label in labels[:4].to_pylist()) + ", …" * (len(labels) > 4)
        reason = _reason_among_labels(name, labels, len(values) - gaps, len(values))
        return Column(name, "category", gaps, len(labels), reason, examples)
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    whole = bool((distinct == np.round(distinct)).all())
    reason = _reason_among_numbers(name if named else "", present, len(distinct), whole, first)
    # A few small whole numbers, each of them common, are codes: no bell curve fits them.
    coded = whole and 0 < len(distinct) <= _MOST_CODES and len(present) >= 30 and -10 < distinct[0] < distinct[-1] < 100
    ends = [number(float(end)) for end in distinct[[0, -1]]] if len(distinct) else []
    examples = " to ".join(dict.fromkeys(ends))
    return Column(name, "category" if coded else "number", len(values) - len(present), len(distinct), reason, examples)


def kind_of(column: "pd.Series[Any]") -> Kind:
    return "category" if isinstance(column.dtype, pd.CategoricalDtype) else "number"


def as_numbers(column: "pd.Series[Any]", mark: str | None = None) -> NDArray[Any]:
    """A label that is not a number becomes a gap."""
    if kind_of(column) == "number":
        return column.to_numpy()
    return np.append(_label_numbers(column.cat.categories, mark), np.nan)[column.cat.codes]


def as_labels(column: "pd.Series[Any]", known: "pd.Index[str] | None" = None) -> pd.Categorical:
    """A value that stands for one of the `known` labels, as "YES" does for "yes" or 2 for "2.0", takes its spelling."""
    codes, found = (
        (column.cat.codes, column.cat.categories) if kind_of(column) == "category" else column.factorize(True)
    )
    labels = found if kind_of(column) == "category" else pd.Index([f"{value:.15g}" for value in found], dtype="str")
    if known is not None and len(known) and len(labels):
        place = known.get_indexer(labels)
        for key in _label_keys, _label_numbers:
            theirs, ours = pa.array(key(known), from_pandas=True), pa.array(key(labels), from_pandas=True)
            place = np.where(place < 0, pc.index_in(ours, theirs, skip_nulls=True).fill_null(-1), place)
        labels = labels.where(place < 0, known[place])
    merged, categories = labels.factorize()
    return pd.Categorical.from_codes(np.append(merged, -1)[codes], categories)


def _label_keys(labels: "pd.Index[str]") -> pa.StringArray:
    return cells.spelling_keys(_texts(labels))


def _label_numbers(labels: "pd.Index[str]", mark: str | None = None) -> NDArray[np.float64]:
    numbers = cells.read_numbers(_texts(labels))
    return numbers.values(numbers.mark() or mark or ".")


def _texts(labels: "pd.Index[str]") -> pa.StringArray:
    return pa.chunked_array([pa.array(labels.array)]).combine_chunks().cast(pa.string())


def _read_labels(name: str, texts: Texts, keep_case: bool) -> tuple[pd.Categorical, list[str]]:
    labels = texts.distinct
    own, gap = np.arange(len(labels)), matches(labels, cells.GAP)
    usual = own if keep_case else np.where(gap, own, cells.usual_spellings(labels, np.where(gap, 0, texts.counts())))
    notes = [f"In {quoted(name)}, {clause}." for clause in cells.respellings(labels, usual)]
    kept = np.flatnonzero((usual == own) & ~gap)
    if len(kept) <= MOST_CATEGORIES:
        kept = kept[np.asarray(pc.sort_indices(labels.take(kept)))]
    codes = np.full(len(labels), -1, np.int32)
    codes[kept] = np.arange(len(kept))
    categories = pd.Index(pd.array(labels.take(kept), dtype="str"))
    return pd.Categorical.from_codes(np.where(gap, -1, codes[usual])[texts.codes], categories), notes


def _settle_mark(name: str, texts: pa.StringArray, numbers: cells.Numbers) -> tuple[str, list[str]]:
    """Nothing in the file says whether 1,250 or 1.250 is over a thousand, so take the commoner habit and say so."""
    place = int(np.argmax(numbers.ambiguous))
    text = texts[place].as_py()
    plain = numbers.with_point[numbers.with_point == numbers.with_comma]
    hundreds = len(plain) and np.median(np.abs(plain)) >= 100
    mark = "," if "." in text and hundreds else "."
    if "." in text and mark == ".":
        return mark, []
    value = f"{numbers.values(mark)[place]:g}"
    return mark, [f"In {quoted(name)}, {quoted(text)} was read as {value}. If that is wrong, set the decimal mark."]


def _compact(values: NDArray[np.float64]) -> NDArray[Any]:
    whole = (np.abs(values) < 2**53).all() and (values == np.round(values)).all()
    return values.astype(np.int64) if whole else values


def _reason_among_numbers(name: str, values: NDArray[Any], distinct: int, whole: bool, first: bool) -> str:
    if distinct <= 1:
        return "constant" if distinct else "empty"
    if not whole:
        return ""
    steps, named = np.diff(values), "".join(cells.words(name)) in _ID_NAMES
    if (steps == 1).all() and (named or len(values) >= _FEW or (first and (not name or len(values) >= 8))):
        return "row numbers"
    if first and len(values) >= _FEW and (steps > 0).all() and steps.mean() <= 2:
        return "row numbers"
    return "an ID" if _is_id(name, distinct, len(values)) else ""


def _reason_among_labels(name: str, labels: pa.Array, filled: int, rows: int) -> str:
    if len(labels) <= 1:
        return "constant" if len(labels) else "empty"
    sample = labels[:MOST_CATEGORIES]
    sentences = matches(sample, r"^(\S+ ){3}").mean() > 0.5
    if matches(sample, cells.DATE).mean() > 0.8:
        return "dates or times"
    if sentences and (2 * filled < rows or _NOTE_ENDINGS & set(cells.words(name)[-1:])):
        return "free text"
    if _is_id(name, len(labels), filled):
        return "an ID"
    if len(labels) == filled >= 5 or (len(labels) > _FEW and 2 * len(labels) > filled):
        return "free text" if matches(sample, " ").mean() > 0.5 else "an ID"
    return "too many categories" if len(labels) > MOST_CATEGORIES else ""


def _is_id(name: str, distinct: int, filled: int) -> bool:
    words = cells.words(name)
    if "".join(words) in _ID_NAMES or words[-1:] == ["id"]:
        return distinct == filled or distinct > _FEW
    return bool(_ID_ENDINGS & set(words[-1:])) and (distinct == filled or distinct > max(_FEW, filled / 4))
