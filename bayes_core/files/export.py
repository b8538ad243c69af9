"""CSV that is safe to open in a spreadsheet."""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

# A spreadsheet set to semicolons or tabs starts a new cell at each, whatever the quotes say.
_FORMULA = r'((?:^|[;\t\r\n])[\s"]*)([-=+@＝＋－＠])'
_SIGNED_NUMBER = r"^[-+]\d+(\.\d+)?$"
_ROWS_AT_ONCE = 50_000


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 as Excel expects it, without the index. Text that could run as a formula gets a ' before it.

    >>> print(to_csv(pd.DataFrame({"name": ["=1+1", "milk"], "change": [-1.5, None]})).decode("utf-8-sig"))
    "name","change"
    "'=1+1",-1.5
    "milk",
    <BLANKLINE>
    """
    names = _defuse(pa.array([str(name) for name in frame.columns], pa.string())).to_pylist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    for start in range(0, max(len(frame), 1), _ROWS_AT_ONCE):
        columns = [_safe(column) for _, column in frame.iloc[start : start + _ROWS_AT_ONCE].items()]
        pyarrow.csv.write_csv(pa.table(columns, names), file, pyarrow.csv.WriteOptions(include_header=start == 0))
    return file.getvalue()


def _safe(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iufb":
        values = pa.array(column, from_pandas=True)
        # In its own shortest form, a float32 could read back as another number.
        return values.cast(pa.float64()) if column.dtype.kind == "f" else values
    is_categorical = isinstance(column.dtype, pd.CategoricalDtype) and column.cat.categories.dtype == "str"
    return _defuse(pa.array(column if is_categorical else column.astype("str"), from_pandas=True).cast(pa.string()))


def _defuse(texts: pa.Array) -> pa.Array:
    defused = pc.replace_substring_regex(texts, _FORMULA, r"\1'\2")
    return pc.if_else(pc.match_substring_regex(texts, _SIGNED_NUMBER), texts, defused)
