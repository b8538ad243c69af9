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
from bayes_core.files.rows import Whole, matches
from bayes_core.formats import counted, number
from bayes_core.typed import quoted

Kind = Literal["number", "category"]
Values = NDArray[Any] | pd.api.extensions.ExtensionArray
MOST_CATEGORIES = 1000
_MOST_LABELS = 10 * MOST_CATEGORIES  # Beyond this a column stays plain text, which takes far less memory.
_FEW = 20
_MOST_CODES = 5
_CODE = r"^(0\d+|\d{16,})$"  # whose digits a float would lose
_SERIAL_OF_1950 = 18_264  # A spreadsheet counts days.
_ID_NAMES = {"id", "index", "idx", "row", "rowid", "rownames", "rownumber", "no", "nr", "sno", "obs", "#", "unnamed0"}
_ID_ENDINGS = {"id", "uuid", "guid", "key", "number", "no", "nr", "code", "#"}
_NOTE_ENDINGS = {"comment", "comments", "notes", "remark", "remarks"}


@dataclass(frozen=True)
class Column:
    """`kind` is how a classifier should take it, and `left_out` is why it should not, or ""."""

    name: str
    kind: Kind
    gaps: int
    distinct: int
    left_out: str
    examples: str


@dataclass(frozen=True)
class Habits:
    """How a table is written. The user's `decimal` mark goes before a column's own, and that before the `usual`."""

    decimal: str | None
    usual: str | None
    separator: str
    keep_case: bool


def read_column(name: str, texts: Texts, kind: Kind | None, habits: Habits) -> tuple[Values, list[str]]:
    """The values, and notes on any that were changed."""
    counts, gap = texts.counts(), matches(texts.distinct, cells.GAP_AMONG_NUMBERS)
    if kind is None and not cells.read_numbers(texts.distinct[:: len(counts) // 1000 + 1]).readable.any():
        kind = "category"  # which a thousand of its texts are enough to tell
    if kind == "category":
        return _read_labels(name, texts, habits.keep_case)
    numbers = cells.read_numbers(texts.distinct)
    unread = ~gap & ~numbers.readable
    # One slip does not make a column of measurements into labels, but 0, 1, 2, 3+ are labels.
    slips = 5 * counts[unread].sum() <= counts[~gap].sum() and 4 * unread.sum() <= numbers.readable.sum()
    if kind is None and (not slips or matches(texts.distinct, _CODE).any()):
        return _read_labels(name, texts, habits.keep_case)
    notes: list[str] = []
    mark = habits.decimal or numbers.mark() or habits.usual
    if mark is None and numbers.ambiguous.any():
        mark, notes = _settle_mark(name, texts.distinct, numbers, habits.separator)
    if unread.any():
        notes.append(
            f"In {quoted(name)}, {counted(int(counts[unread].sum()), 'cell')} could not be read as a number like the "
            f"rest, such as {quoted(texts.distinct.filter(unread)[0].as_py())}. Such a cell counts as a gap."
        )
    return _compact(numbers.values(mark or "."))[texts.codes], notes


def describe(name: str, values: Values, *, named: bool = True, first: bool = False) -> Column:
    if not isinstance(values, np.ndarray):
        gaps = int(values.isna().sum())
        if isinstance(values, pd.Categorical):
            labels, distinct = _texts(values.categories), len(values.categories)
        else:  # Sorting counts a million texts in a tenth of the memory that hashing needs.
            labels = _texts(values[~values.isna()] if gaps else values)
            labels, distinct = labels[:MOST_CATEGORIES], pc.max(pc.rank(labels, tiebreaker="dense")).as_py()
        examples = ", ".join(label[:20] + "…" * (len(label) > 20) for label in labels[:4].to_pylist()) + ", …" * (
            distinct > 4
        )
        reason = _reason_among_labels(name, labels[:MOST_CATEGORIES], distinct, len(values) - gaps, len(values))
        return Column(name, "category", gaps, distinct, reason, examples)
    present = values[~np.isnan(values)]
    levels = np.unique(present)
    whole = bool((levels == np.round(levels)).all())
    reason = _reason_among_numbers(name if named else "", present, len(levels), whole, first)
    # A few whole numbers in a row, over and over, are codes: no bell curve fits them.
    in_a_row = whole and 2 <= len(levels) <= _MOST_CODES and (np.diff(levels) == 1).all()
    coded = in_a_row and abs(levels[0]) <= 1 and len(present) >= (4 if levels.tolist() == [0, 1] else 30)
    ends = [number(float(end)) for end in levels[[0, -1]]] if len(levels) else []
    examples = " to ".join(dict.fromkeys(ends))
    return Column(name, "category" if coded else "number", len(values) - len(present), len(levels), reason, examples)


def kind_of(column: "pd.Series[Any]") -> Kind:
    return "number" if column.dtype.kind in "iuf" else "category"


def as_numbers(column: "pd.Series[Any]", mark: str | None = None) -> NDArray[Any]:
    """A label that is not a number becomes a gap."""
    if kind_of(column) == "number":
        return column.to_numpy()
    codes, labels = _encoded(column)
    return np.append(_label_numbers(labels, mark), np.nan)[codes]


def as_labels(column: "pd.Series[Any]", known: "pd.Index[str] | None" = None) -> pd.Categorical:
    """A value that stands for one of the `known` labels, as "YES" does for "yes" or 2 for "2.0", takes its spelling."""
    codes, labels = _encoded(column)
    if known is not None and len(known) and len(labels):
        place = known.get_indexer(labels)
        for key in _label_keys, _label_numbers:
            theirs, ours = pa.array(key(known), from_pandas=True), pa.array(key(labels), from_pandas=True)
            place = np.where(place < 0, pc.index_in(ours, theirs, skip_nulls=True).fill_null(-1), place)
        labels = labels.where(place < 0, known[place])
    merged, categories = labels.factorize()
    return pd.Categorical.from_codes(np.append(merged, -1)[codes], pd.Index(categories))


def _encoded(column: "pd.Series[Any]") -> tuple[Whole, "pd.Index[str]"]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.codes.to_numpy(), column.cat.categories
    codes, found = pd.factorize(column, sort=True)
    return codes, pd.Index([f"{value:.15g}" for value in found], dtype="str") if kind_of(column) == "number" else found


def _label_keys(labels: "pd.Index[str]") -> pa.StringArray:
    return cells.spelling_keys(_texts(labels))


def _label_numbers(labels: "pd.Index[str]", mark: str | None = None) -> NDArray[np.float64]:
    numbers = cells.read_numbers(_texts(labels))
    return numbers.values(numbers.mark() or mark or ".")


def _texts(labels: Any) -> pa.StringArray:
    texts = pa.array(labels, from_pandas=True)
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
    return texts.cast(pa.string())


def _read_labels(name: str, texts: Texts, keep_case: bool) -> tuple[Values, list[str]]:
    labels = texts.distinct
    own, gap = np.arange(len(labels)), matches(labels, cells.GAP)
    if len(labels) > _MOST_LABELS:
        return pd.array(labels.take(pa.array(texts.codes, mask=gap[texts.codes])), dtype="str"), []
    usual = own if keep_case else np.where(gap, own, cells.usual_spellings(labels, np.where(gap, 0, texts.counts())))
    notes = [f"In {quoted(name)}, {clause}." for clause in cells.respellings(labels, usual)]
    kept = np.flatnonzero((usual == own) & ~gap)
    kept = kept[np.asarray(pc.sort_indices(labels.take(kept)))]
    codes = np.full(len(labels), -1, np.int32)
    codes[kept] = np.arange(len(kept))
    categories = pd.Index(pd.array(labels.take(kept), dtype="str"))
    return pd.Categorical.from_codes(np.where(gap, -1, codes[usual])[texts.codes], categories), notes


def _settle_mark(name: str, texts: pa.StringArray, numbers: cells.Numbers, separator: str) -> tuple[str, list[str]]:
    """Nothing in the file says whether 1,250 or 1.250 is over a thousand, so take the commoner habit and say so."""
    place = int(np.argmax(numbers.ambiguous))
    text = texts[place].as_py()
    plain = numbers.with_point[numbers.with_point == numbers.with_comma]
    hundreds = len(plain) and np.median(np.abs(plain)) >= 100
    mark = "," if "." in text and (hundreds or separator == ";") else "."
    if "." in text and mark == ".":
        return mark, []
    value = f"{numbers.values(mark)[place]:.15g}"
    return mark, [f"In {quoted(name)}, {quoted(text)} was read as {value}. If that is wrong, set the decimal mark."]


def _compact(values: NDArray[np.float64]) -> NDArray[Any]:
    whole = (np.abs(values) < 2**53).all() and (values == np.round(values)).all()
    return values.astype(np.int64) if whole else values


def _reason_among_numbers(name: str, values: NDArray[Any], distinct: int, whole: bool, first: bool) -> str:
    if distinct <= 1:
        return "constant" if distinct else "empty"
    if not whole:
        return ""
    if {"date", "day"} & set(cells.words(name)) and values.min() > _SERIAL_OF_1950:
        return "dates or times"
    steps, named = np.diff(values), "".join(cells.words(name)) in _ID_NAMES
    if (steps == 1).all() and (named or len(values) >= _FEW or (first and (not name or len(values) >= 8))):
        return "row numbers"
    if first and len(values) >= _FEW and (steps > 0).all() and steps.mean() <= 2:
        return "row numbers"
    return "an ID" if _is_id(name, distinct, len(values)) else ""


def _reason_among_labels(name: str, sample: pa.StringArray, distinct: int, filled: int, rows: int) -> str:
    if distinct <= 1:
        return "constant" if distinct else "empty"
    sentences = matches(sample, r"^(\S+ ){3}").mean() > 0.5
    if matches(sample, cells.DATE).mean() > 0.8:
        return "dates or times"
    if (sentences and 2 * filled < rows) or _NOTE_ENDINGS & set(cells.words(name)[-1:]):
        return "free text"
    if _is_id(name, distinct, filled):
        return "an ID"
    if distinct == filled >= 5 or (distinct > _FEW and 2 * distinct > filled):
        return "free text" if matches(sample, " ").mean() > 0.5 else "an ID"
    return "too many categories" if distinct > MOST_CATEGORIES else ""


def _is_id(name: str, distinct: int, filled: int) -> bool:
    words = cells.words(name)
    if "".join(words) in _ID_NAMES or words[-1:] == ["id"]:
        return distinct == filled or distinct > _FEW
    return bool(_ID_ENDINGS & set(words[-1:])) and (distinct == filled or distinct > max(_FEW, filled / 4))
