"""What was read from the table, with the means to correct it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from bayes_core.files import Column, Table
from bayes_core.files.workbook import is_workbook
from bayes_core.formats import count, counted
from bayes_core.own_data.examples import usual_use
from bayes_core.typed import quoted
from pages.shared.markup import Markup, bold, button, join, note, table, tag

if TYPE_CHECKING:
    from pages.your_data.lesson import YourData

_ROWS_SHOWN, _COLUMNS_SHOWN, _NOTES_SHOWN, _NAMES_SHOWN = 5, 12, 5, 3


def what_was_read(lesson: "YourData") -> Markup:
    """A line that is always there, and on request the rest. A file that was refused still gets its corrections."""
    read = lesson.readable
    label = "Hide" if lesson.inspect else "Check or correct"
    toggle = lesson.button_to_set(label, {"inspect": not lesson.inspect}, aria_expanded=str(lesson.inspect).lower())
    summary = _summary(lesson, read) if read else "The file could not be read."
    parts = [tag("div", tag("p", summary), toggle, class_="bl-row"), notes(read.notes if read else ())]
    corrections = ["sheet"] * (len(type(lesson).sheet.offered(lesson)) > 1)
    if lesson.file and lesson.inspect:
        corrections += ["separator"] * (not is_workbook(lesson.file.data)) + ["header", "decimal", "letter_case"]
    parts.append(tag("div", lesson.show(*corrections), class_="bl-corrections"))
    if read and lesson.inspect:
        parts += [_columns(lesson, read), preview("The first rows", read.frame)]
    return tag("div", parts, class_="bl-read")


def notes(sentences: Sequence[str]) -> Markup:
    shown, rest = sentences[:_NOTES_SHOWN], sentences[_NOTES_SHOWN:]
    more = bool(rest) and tag("details", tag("summary", counted(len(rest), "more note")), map(note, rest))
    return join(map(note, shown), more)


def preview(caption: str, frame: pd.DataFrame, first: Sequence[str] = ()) -> Markup:
    """The opening rows of the opening columns, with those named in `first` brought to the front."""
    names = [*first, *(name for name in frame if name not in first)]
    head = frame.head(_ROWS_SHOWN)[names[:_COLUMNS_SHOWN]]
    cut = ["…"] * (len(names) > _COLUMNS_SHOWN)
    rows = ([str(number), *map(_cell, row), *cut] for number, row in enumerate(head.itertuples(index=False), 1))
    return tag("div", table(caption, ["", *head.columns, *cut], rows), class_="bl-preview")


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    return value[:40] if isinstance(value, str) else np.format_float_positional(float(value), trim="-")[:40]


def _summary(lesson: "YourData", read: Table) -> Markup:
    gaps = sum(column.gaps for column in read.columns)
    reasons = [f"{quoted(column.name)} ({reason})" for column, reason in _left_out(lesson, read)]
    more = f" and {len(reasons) - _NAMES_SHOWN} more" * (len(reasons) > _NAMES_SHOWN)
    unlabelled = next(column.gaps for column in read.columns if column.name == lesson.class_column)
    left_out = [", ".join(reasons[:_NAMES_SHOWN]) + more] * bool(reasons)
    left_out += [f"{counted(unlabelled, 'row')} with no class"] * bool(unlabelled)
    return join(
        bold(f"{counted(len(read.frame), 'row')} × {counted(len(read.columns), 'column')}"),
        ", no header" * (not read.has_header),
        f", {counted(gaps, 'gap') if gaps else 'no gaps'}.",
        f" Left out: {'; '.join(left_out)}." * bool(left_out),
    )


def _left_out(lesson: "YourData", read: Table) -> Iterator[tuple[Column, str]]:
    for column in read.columns:
        if column.name != lesson.class_column and lesson.uses.get(column.name, usual_use(column)) == "out":
            yield column, column.left_out or "your choice"


def _columns(lesson: "YourData", read: Table) -> Markup:
    def row(column: Column) -> list[Any]:
        is_class = column.name == lesson.class_column
        use = bold("The class") if is_class else type(lesson).uses.menu_for(column, lesson.uses)
        looks_like = "" if is_class else column.left_out
        return [column.name, use, looks_like, count(column.gaps), count(column.distinct), column.examples]

    header = ["Column", "Used as", "Looks like", "Gaps", "Different values", "Values"]
    everything = [button("Leave all out", [("uses", "", "out")]), button("As first read", [("uses", "", "usual")])]
    return join(
        tag("div", table("The columns", header, map(row, read.columns)), class_="bl-columns"),
        tag("div", everything, class_="bl-chips"),
        lesson.complaint("uses"),
    )
