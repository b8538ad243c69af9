"""The sections that put the classifier to use: one typed-in case, and a second file."""

import weakref
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from bayes_core import own_data
from bayes_core.charts.likelihoods import likelihoods
from bayes_core.charts.naive_bayes import posteriors, tally
from bayes_core.checks import BayesError
from bayes_core.files import Table, to_csv
from bayes_core.files.rows import Progress
from bayes_core.formats import count, counted, percent
from bayes_core.naive_bayes import Explanation
from bayes_core.naive_bayes.table import listed
from bayes_core.typed import quoted
from pages.shared import layout
from pages.shared.corrections import sheets
from pages.shared.kept_files import File
from pages.shared.lesson import Answer
from pages.shared.markup import Markup, join, note, tag
from pages.shared.page import Block
from pages.your_data import report

if TYPE_CHECKING:
    from pages.your_data.lesson import YourData

REASONS = {"beliefs": "Before and after", "curves": "Each clue", "tally": "How it adds up"}
_CHARTS = {"beliefs": posteriors, "curves": likelihoods, "tally": tally}


def one_case(lesson: "YourData") -> Markup:
    buttons = lesson.button_to_call("Another row", lesson.next_row), lesson.button_to_call("Clear", lesson.clear_case)
    controls = join(
        tag("div", buttons, class_="bl-chips"),
        lesson.complaint("case"),
        lesson.controls["case"].widget(lesson.case, lesson),
    )
    try:
        explanation = own_data.explain(lesson.study, lesson.case_values)
    except BayesError as error:
        shown = note(str(error), problem=True)
    else:
        tabs = type(lesson).reasons.segments(lesson.reasons, lesson, "bl-tabs")
        try:
            drawn = layout.picture(_CHARTS[lesson.reasons](explanation))
        except BayesError as error:
            drawn = note(str(error))
        shown = join(layout.headline(_verdict(lesson, explanation)), tabs, drawn)
    return tag("h2", "Classify one case") + tag("div", layout.scene(controls, shown), class_="bl-one-case")


def second_file(lesson: "YourData") -> Iterator[Block]:
    yield tag("h2", "Classify a second file") + tag(
        "p", "Its columns are matched by name, in any order. The model for this has learned from all the rows."
    )
    yield from type(lesson).new_file.blocks(
        lesson, lambda fresh, progress: _predictions(fresh, fresh.new_file, progress)
    )
    if (file := lesson.new_file) is None:
        return
    if len(new_sheets(lesson)) > 1:
        yield tag("div", lesson.show("new_sheet"), class_="bl-corrections")
    try:
        predictions = _predictions(lesson, file)
    except BayesError as error:
        yield note(str(error), problem=True)
        return
    yield tag(
        "div",
        report.notes(predictions.notes),
        report.preview("The first predictions", predictions.frame, predictions.added),
        class_="bl-read",
    )
    yield partial(
        st.download_button,
        f"Download {counted(len(predictions.frame), 'prediction')} as CSV",
        partial(_csv, weakref.proxy(predictions)),  # Streamlit holds on to this, and must not keep the rows alive.
        "predictions.csv",
        "text/csv",
        key="predictions",
        on_click="ignore",
    )


def _csv(predictions: own_data.Predictions) -> bytes:
    return to_csv(predictions.frame)


def new_sheets(lesson: "YourData") -> dict[str, str]:
    file = lesson.new_file
    return sheets(file, partial(_new_table, lesson, file)) if file else {}


def _new_table(lesson: "YourData", file: File[Table], progress: Progress | None = None) -> Table:
    like = lesson.table
    options = {"decimal": lesson.decimal or None, "keep_case": lesson.letter_case == "keep" or None}
    return file.read(
        progress, like=like, sheet=lesson.new_sheet or None, header=None if like.has_header else False, **options
    )


def _predictions(lesson: "YourData", file: File[Table], progress: Progress | None = None) -> own_data.Predictions:
    new = _new_table(lesson, file, progress)
    return file.remember("predictions", lesson.study, partial(own_data.predict, lesson.study, new))


def _verdict(lesson: "YourData", explanation: Explanation) -> Answer:
    examples, remark = lesson.study.examples, " ".join(explanation.notes)
    if not lesson.case:
        row = lesson.row % len(examples.classes)
        place, truth = count(int(examples.clues.index[row]) + 1), quoted(str(examples.classes[row]))
        remark = f"This is row {place}, of class {truth}; the model has seen it. Change or blank any value. {remark}"
    if len(explanation.winners) > 1:
        return Answer("Most likely", "A tie", f"Between {listed(explanation.winners)}. {remark}")
    return Answer(f"Most likely, at {percent(max(explanation.posterior))}", explanation.winners[0][:40], remark)
