"""Which layout a file of baskets has, and which of its rows and columns hold items, judged from its opening rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from bayes_core.checks import BayesError
from bayes_core.files import cells
from bayes_core.files.grid import find_outline, opening_rows
from bayes_core.files.rows import Block, matches

LAYOUTS = {"lines": "A basket per line", "rows": "A row per item sold", "columns": "A column per item"}
NUMBERING = r"^(?:[A-Za-z]+ ?)?(\d+)[.:)]? "

Lines = Sequence[Sequence[str]]

# What a column may be called, the most telling first.
_BASKET_NAMES = (
    r"(transaction|trans|txn|basket|order|invoice|receipt|bill|ticket|cart|session|sale)s?(id|no|nr|num|number)?|tid",
    r"(member|customer|cust|user|client|household)(id|no|number|key)?",
    r"id|no|#",
)
_ITEM_NAMES = (
    r"(item|product|article)s?(name|description)|description",
    r"(item|product|article|good)s?",
    r"(item|product|article|stock)(id|no|number|code|category)|sku|name|category",
    r"(listof)?(item|product)s?(bought|purchased|set|ids)?",
)
_QUANTITY, _DAY = r"quantity|qty|count|units", r"\w*date|day"
_HEADING = r"(item|product|article|column|col|v|x|unnamed)s?\d+|itemlist|(tid|transaction)\w*item\w*"
_TITLE = (
    r"(?i)^(my|our) |:$|\b(baskets|transactions|groceries|purchases|orders|receipts|sales|shop$|store$"
    r"|supermarket|bought|shopping lists?|market basket|export(ed)?|report|data ?set|data$"
    r"|week \d+|20\d\d-\d\d|\d+[./]\d+[./]20\d\d)\b"
)
_YES = r"^(?i:true|t|yes|y|x|✓|✔|ja|oui|s[ií]|wahr|vrai)$"
_NO = r"^(?i:false|f|no|n|nein|non|falsch|faux)$"
_LABEL = r"^(\d+|[A-Za-z]{1,8}[-_ #]?\d+):?$"


def guess_layout(block: Block) -> str:
    rows, outline = opening_rows(block), find_outline(block, header=True)
    names, body = outline.names, rows[outline.first_row :]
    named_sales = _called(names, _BASKET_NAMES) is not None and _called(names, _ITEM_NAMES) is not None
    if len(names) < 2 or not body:
        return "rows" if named_sales else "lines"
    columns = _columns(body, len(names))
    ragged = sum(len(row) == len(names) for row in body) < 0.9 * len(body)
    if not named_sales and _is_marked(names, columns) and not (ragged and _reads_as_a_title(names)):
        return "columns"
    if ragged or sum(_is(name, _HEADING) for name in names) > 1:
        return "lines"
    if named_sales:
        return "rows"
    keys, others = columns[0], {text for column in columns[1:] for text in column}
    numbered = _all_match(keys, _LABEL) and len(set(keys)) < len(keys) and not set(keys) & others
    in_runs = 1 + sum(this != following for this, following in pairwise(keys)) == len(set(keys))
    return "rows" if numbered and (in_runs or len(names) == 2 or _called(names, _BASKET_NAMES) is not None) else "lines"


def names_its_columns(block: Block) -> bool:
    names = find_outline(block, header=True).names
    return _called(names, _BASKET_NAMES + _ITEM_NAMES) is not None


def header_end(rows: Lines) -> int:
    """With a basket per line: how many rows come up to the end of the header, or 0 if there is none."""
    for index, row in enumerate(rows[: min(10, len(rows) - 1)]):
        filled, later = [text for text in row if text], {text for other in rows[index + 1 :] for text in other}
        headings = sum(_is(text, "|".join([_HEADING, *_BASKET_NAMES, *_ITEM_NAMES, _DAY])) for text in filled)
        is_header = (len(filled) > 2 and _counts(filled)) or 2 * headings > len(filled)
        if is_header and not any(_shape(text) == _shape(filled[-1]) for text in later):
            return index + 1
    return 0


def title_end(rows: Lines, block: Block) -> int:
    """With a basket per line: how many rows are comments or a title. `rows` are the opening ones of `block`."""
    start = next((index for index, row in enumerate(rows) if not row[0].startswith(("#", "%"))), 0)
    gaps = np.flatnonzero(np.diff(block.lines[start : len(rows)]) > 1) + start + 1
    set_off = len(gaps) == 1 and gaps[0] - start <= 4 and len(rows) - gaps[0] > gaps[0] - start
    worded = next((index for index in range(start, len(rows)) if not _reads_as_a_title(rows[index])), start)
    # A title is set off by the only empty line, or is worded as one; either way, nothing in it is ever bought.
    for end in (int(gaps[0]), worded) if set_off else (worded,):
        above = [text for row in rows[start:end] for text in row if text and not text.isdigit()]
        if above and not _come_later(above, block, end):
            return end
    return start


def label_columns(header: Sequence[str], rows: Lines) -> int:
    """With a basket per line: how many leading cells are an ID, a date or a count of items."""
    named = (_is(name, "|".join([*_BASKET_NAMES, _DAY])) for name in header if name)
    leading = next((place for place, is_label in enumerate(named) if not is_label), 0)
    while leading < 2 and all(len(row) > leading for row in rows) and len(rows) > 1:
        column, rest = [row[leading] for row in rows], [text for row in rows for text in row[leading + 1 :] if text]
        # T1, T2, T3 label the baskets, unless the items look just the same and these are not in order.
        unlike = not {_shape(text) for text in column} & {_shape(text) for text in rest}
        distinct = _all_match(column, _LABEL) and len(set(column)) == len(column) and not set(column) & set(rest)
        counting = len(rows) > 4 and _counts(column)
        is_label = counting or (unlike and (distinct or _all_match(column, r"^\d+$"))) or _all_match(column, cells.DATE)
        if len(rest) < len(rows) / 2 or not is_label:
            break
        leading += 1
    return leading


def are_numbered(rows: Lines) -> bool:
    """With a basket per line: whether a rising number shares the first item's cell, as in "T1: tea, milk"."""
    numbers = [int(found[1]) for row in rows if (found := re.match(NUMBERING, row[0][:40]))]
    return len(numbers) == len(rows) > 1 and all(this < following for this, following in pairwise(numbers))


def list_separator(texts: Sequence[str], baskets: int) -> str | None:
    """What separates the items, if each basket is one cell that lists them."""
    texts = [text for text in texts if text]
    if len(texts) > baskets:
        return None
    for separator in ",;|":
        pieces = [piece.strip(" []{}'\"") for text in texts for piece in text.split(separator)]
        # Parts of one name, as in "Beans, baked", do not turn up alone or in other company.
        varied = len(set(pieces)) < sum(text.count(separator) + 1 for text in set(texts))
        if 2 * sum(separator in text for text in texts) >= len(texts) and varied:
            return separator
    return None


def sale_columns(names: Sequence[str], rows: Lines) -> tuple[list[int], int, int | None]:
    """With a row per item sold: the columns that name the basket, the item's, and the quantity's if there is one."""
    columns = _columns(rows, len(names))
    key, day = _called(names, _BASKET_NAMES) or 0, _called(names, [_DAY])
    others = [place for place, column in enumerate(columns) if place not in (key, day) and any(column)]
    if not others:
        raise BayesError("With a row per item sold, the file needs a column for the basket and one for the item.")
    item = _called(names, _ITEM_NAMES)
    if item is None:
        worded = [place for place in others if not _all_match(columns[place], rf"^[-\d.,]*$|{cells.DATE}")]
        item = max(worded or others[:1], key=lambda place: len(set(columns[place])))
    by_visit = day is not None and _is(names[key], _BASKET_NAMES[1])  # A customer fills a new basket each day.
    return [key, day] if by_visit and day is not None else [key], item, _called(names, [_QUANTITY])


def item_columns(names: Sequence[str], rows: Lines) -> list[int]:
    """With a column per item: all but those for an ID, a date or the like."""
    places = _marked_columns(names, _columns(rows, len(names)))
    if not places:
        raise BayesError("With a column per item, the cells must be counts, or yes or no, under the items' names.")
    return places


def marks(texts: pa.StringArray, items: pa.StringArray) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Which texts say that an item is in the basket, and which that it is not."""
    amounts = cells.read_numbers(texts).values(".")
    absent = (amounts <= 0) | matches(texts, f"{_NO}|{cells.GAP_AMONG_NUMBERS}")
    return ((amounts > 0) | matches(texts, _YES) | np.asarray(pc.is_in(texts, items))) & ~absent, absent


def _reads_as_a_title(row: Sequence[str]) -> bool:
    """
    >>> [_reads_as_a_title(row) for row in (["Groceries", "week 12"], ["gift baskets"], ["Data cable", "Tea"])]
    [True, False, False]
    """
    line = " ".join(filter(None, row))
    styled = not line[0].islower() or re.search(r"^(my|our) |[:\d]$", line)
    return bool(styled and line.count(" ") < 10 and re.search(_TITLE, line))


def _come_later(texts: Sequence[str], block: Block, row: int) -> bool:
    """Whether any of them is in the block from that row on, however it is spelt."""
    later = block.texts.take(np.unique(block.cells[block.starts[row] :]))
    return bool(pc.any(pc.is_in(cells.spelling_keys(pa.array(texts)), cells.spelling_keys(later))).as_py())


def _is_marked(names: Sequence[str], columns: Lines) -> bool:
    """Most columns hold marks, and few different ones, under names that are not marks themselves."""
    places = _marked_columns(names, columns)
    used = {text for place in places for text in columns[place]} - {""}
    own_names = len(columns[0]) > 10 and all(set(columns[place]) <= {"", names[place]} for place in places)
    if len(places) < max(2, len(names) / 2) or not used or (used & set(names) and not own_names):
        return False
    filled = pa.array([text for place in places for text in columns[place] if text])
    if np.logical_or(*marks(filled, pa.array(names))).mean() <= 0.5:
        return False  # Short baskets below a long one leave most cells empty too.
    numbered = all(names[place].isdigit() for place in places)  # as in a file of baskets of item numbers
    return (not numbered or len(used) <= 2) and not any(
        _is(names[place], _HEADING) and len(used) > 5 for place in places
    )


def _marked_columns(names: Sequence[str], columns: Lines) -> list[int]:
    flat = pa.array([text for column in columns for text in column], pa.string())
    clear = np.logical_or(*marks(flat, pa.array(names, pa.string()))).reshape(len(names), -1).mean(axis=1) > 0.7
    labels = "|".join([*_BASKET_NAMES, _DAY, "index|rownames|total|unnamed0"])

    def is_label(place: int) -> bool:
        distinct = set(columns[place]) - {""}
        counting = place == 0 and len(distinct) == len(columns[place]) > 3
        return counting or (
            _is(names[place], labels) and not distinct <= {"0", "1"} and not _all_match(list(distinct), f"{_YES}|{_NO}")
        )

    return [place for place, name in enumerate(names) if name and clear[place] and not is_label(place)]


def _counts(texts: list[str]) -> bool:
    """Whether they run 0, 1, 2… or 1, 2, 3…"""
    return any(texts == [str(first + step) for step in range(len(texts))] for first in (0, 1))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _columns(rows: Lines, width: int) -> list[list[str]]:
    return [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]


def _called(names: Sequence[str], patterns: Sequence[str]) -> int | None:
    return next((place for pattern in patterns for place, name in enumerate(names) if _is(name, pattern)), None)


def _is(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, "".join(cells.words(name))))


def _all_match(texts: Sequence[str], pattern: str) -> bool:
    return bool(matches(pa.array(texts, pa.string()), pattern).all())
