"""The stage of /your-data."""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from bayes_core import own_data
from bayes_core.charts import Chart
from bayes_core.charts import own_data as charts
from bayes_core.charts.naive_bayes import confusion_matrix
from bayes_core.checks import BayesError
from bayes_core.files import Table, read_table
from bayes_core.files.rows import SEPARATORS, Progress
from bayes_core.files.text import MEGABYTE
from bayes_core.formats import aligned, count, counted, percent, tex
from bayes_core.guessing import Quiz
from bayes_core.own_data.validation import MOST_FOLDS
from bayes_core.typed import quoted
from pages.shared.controls import Choice, Toggle
from pages.shared.corrections import AUTOMATIC, Correction, sheets
from pages.shared.lesson import Answer, Experiment, SeededLesson, view
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, Settings, action, computed
from pages.shared.sliders import Count, Slider, linear
from pages.shared.uploads import FileLesson, Upload
from pages.your_data import new_cases, report
from pages.your_data.controls import Case, Target, Uses, Value

Pairs = tuple[tuple[str, Any], ...]

_STORIES = {
    "wine": "{} Italian wines from three cultivars, or varieties of grape, each with a chemical analysis",
    "cancer": "{} breast tumours, benign or malignant, each with measurements of its cell nuclei",
}


def _study(table: Table, target: str, uses: Pairs, options: Pairs) -> own_data.Study:
    return own_data.study(own_data.prepare(table, target, dict(uses)), **dict(options))


_study_of_a_sample = lru_cache(maxsize=256)(_study)


def _is_small(lesson: "YourData") -> bool:
    """Small enough to cross-validate during a drag."""
    return lesson.file is None or len(lesson.file.data) < MEGABYTE


class YourData(SeededLesson, FileLesson):
    file = Upload(
        "Your table",
        read_table,
        hint="CSV, text or a workbook. It stays in the server's memory, for you alone.",
        example="outlook,wind,play\nsunny,weak,no\nrain,weak,yes",
    )
    data = Choice("Table", "wine", own_data.SAMPLES)
    sheet = Correction("Sheet", "", lambda lesson: sheets(lesson.file, lambda: lesson.table))
    separator = Correction("Separated by", "", AUTOMATIC | {name: name.capitalize() for name in SEPARATORS.values()})
    header = Correction("First row", "", AUTOMATIC | {"yes": "Column names", "no": "Data"})
    decimal = Correction("Decimal mark", "", AUTOMATIC | {".": "Point: 1,234.5", ",": "Comma: 1.234,5"})
    letter_case = Correction("Yes and yes are", "", {"": "The same", "keep": "Different"})
    inspect = Toggle("Check or correct", False, in_link=False)
    target = Target("Class column", "", hint="what to predict")
    uses = Uses("Columns", {})
    folds = Count("Folds", 5, linear(2, MOST_FOLDS), live=_is_small, hint="parts, each hidden in turn")
    priors = Choice("Priors", "data", {"data": "As in the table", "equal": "Equal"})
    alpha = Slider("Smoothing", 1, linear(0, 5, 0.5), high=1000, live=_is_small, hint="added to each category's count")
    divisor = Choice("Variance divided by", "n", {"n": "n", "n-1": "n − 1"})
    row = Count("Row", 0, (0, 1_000_000), in_link=False)
    case = Case("The case", {})
    reasons = Choice("Reasons", "tally", new_cases.REASONS)
    new_file = Upload("The second file", read_table)
    new_sheet = Correction("Sheet", "", new_cases.new_sheets, upload="new_file")

    experiments = (
        Experiment(
            "A head start",
            lambda lesson: (
                f"Calling every tumour benign already scores {percent(lesson.study.baseline)}. Of the "
                f"{lesson.study.confusion.wrong} errors, see how many are missed cancers."
            ),
            {"data": "cancer", "picture": "errors"},
        ),
        Experiment(
            "Learn from row numbers",
            lambda lesson: (
                f"The wines are sorted by cultivar, so the row number alone scores {percent(lesson.study.accuracy)}, "
                "yet says nothing about a new bottle. That is why it is left out."
            ),
            {"uses": dict.fromkeys(own_data.sample("wine").frame, "out") | {"row": "number"}},
        ),
        Experiment(
            "One weak clue",
            lambda lesson: (
                f"Ash alone scores {percent(lesson.study.accuracy)}, which means little until it is set beside the "
                f"{percent(lesson.study.baseline)} of guessing."
            ),
            {"uses": dict.fromkeys(own_data.sample("wine").frame, "out") | {"ash": "number"}},
        ),
    )

    @computed
    def reading(self) -> dict[str, Any]:
        """The corrections, as arguments of `read_table`."""
        options = {
            "sheet": self.sheet or None,
            "separator": {name: mark for mark, name in SEPARATORS.items()}.get(self.separator),
            "header": {"yes": True, "no": False}.get(self.header),
            "decimal": self.decimal or None,
            "keep_case": self.letter_case == "keep" or None,
        }
        return {name: value for name, value in options.items() if value is not None}

    @computed
    def table(self) -> Table:
        return self.file.read(**self.reading) if self.file else own_data.sample(self.data)

    @computed
    def readable(self) -> Table | None:
        with suppress(BayesError):
            return self.table
        return None

    @computed
    def class_column(self) -> str:
        return self.target if self.target in self.table.frame else own_data.guess_target(self.table)

    @computed
    def corrected(self) -> dict[str, str]:
        return {name: use for name, use in self.uses.items() if name in self.table.frame}

    @computed
    def options(self) -> dict[str, Any]:
        model = {"alpha": self.alpha, "ddof": int(self.divisor != "n"), "equal_priors": self.priors == "equal"}
        return {"folds": self.folds, "seed": self.seed, **model}

    @computed
    def study(self) -> own_data.Study:
        key = self.table, self.class_column, tuple(self.corrected.items()), tuple(self.options.items())
        return self.file.remember("study", key, partial(_study, *key)) if self.file else _study_of_a_sample(*key)

    @computed
    def case_values(self) -> dict[str, Value]:
        return YourData.case.values(self.case, self)

    def take_in(self, progress: Progress) -> object:
        """The slow work on a new file."""
        return self.file and self.file.read(progress) and self.study

    @action
    def next_row(self, _: str) -> Settings:
        # At random, since tables are often sorted by class.
        rows = len(self.study.examples.classes)
        return {"row": (self.row + random.randrange(1, rows)) % rows, "case": {}}

    @action
    def clear_case(self, _: str) -> Settings:
        return {"case": dict.fromkeys(self.case_values)}

    def inputs(self) -> Iterator[Block]:
        yield from YourData.file.blocks(self, YourData.take_in)
        yield report.what_was_read(self)

    def question(self) -> Markup:
        if self.readable is None:
            return Markup("How well can naive Bayes predict one column of your table from the others?")
        rows = len(self.table.frame)
        story = (
            f"Your table has {counted(rows, 'row')}" if self.file else "Here are " + _STORIES[self.data].format(rows)
        )
        return Markup(
            "{}. Naive Bayes learns from some of the rows, and predicts <b>{}</b> for the rest from their other "
            "columns. How often is it right?"
        ).format(story, quoted(self.class_column))

    def panel(self) -> Markup:
        source = [] if self.file else ["data"]
        more = tag(
            "details",
            tag("summary", "The model's options"),
            self.show("priors", "alpha", "divisor"),
            class_="bl-model-options",
        )
        target = ["target"] * bool(self.readable)
        return join(self.show(*source, *target, "folds"), self.run_again("Shuffle again"), more)

    def answer(self) -> Answer:
        study, result = self.study, self.study.confusion
        undecided = f" {counted(result.undecided, 'row')} fitted no class at all." * bool(result.undecided)
        remark = join(
            bold(count(result.right), " of ", count(result.total)),
            f" rows were classified correctly.{undecided} Always guessing {quoted(study.commonest)} scores ",
            bold(percent(study.baseline)),
            "." if study.accuracy > study.baseline else ", so the model has gained nothing on guessing.",
        )
        return Answer("Cross-validated accuracy", percent(study.accuracy), remark)

    @view("Beside guessing")
    def accuracy(self) -> Chart:
        return charts.beside_guessing(self.study)

    @view("Confusion matrix")
    def errors(self) -> Chart:
        return confusion_matrix(self.study.confusion)

    @view("Class by class")
    def classes(self) -> Chart:
        return charts.by_class(self.study)

    def argument(self) -> str:
        result, folds = self.study.confusion, len(self.study.folds)
        return (
            f"A test on rows that the model has learned from would flatter it. So deal the {count(result.total)} rows "
            f"into {folds} **folds**, each with its share of every class. Hide one fold, learn from the rest, and "
            f"classify the hidden rows. When every fold has had its turn, **{count(result.right)}** came out right "
            f"and **{count(result.wrong)}** wrong. The commonest class has **{count(int(self.study.counts.max()))}** "
            "rows, so guessing it gets that many right."
        )

    def formula(self) -> str:
        study = self.study
        right, commonest, rows = (
            tex(count(int(n))) for n in (study.confusion.right, study.counts.max(), study.counts.sum())
        )
        return aligned(
            r"P(c \mid x) &\propto P(c) \, p(x_1 \mid c) \cdots p(x_n \mid c)",
            rf"\text{{accuracy}} &= \frac{{{right}}}{{{rows}}} = {tex(percent(study.accuracy))}",
            rf"\text{{guessing}} &= \frac{{{commonest}}}{{{rows}}} = {tex(percent(study.baseline))}",
        )

    def details(self) -> Iterator[Block]:
        yield (
            "This is **cross-validation**. A row gets the class $c$ with the largest product: the **prior** $P(c)$ "
            "times one **likelihood** $p(x_i \\mid c)$ for each column. For a number, that is the height of the "
            "class's bell curve; for a category, it is the category's share of the class. A gap is left out."
        )
        yield new_cases.one_case(self)
        yield from new_cases.second_file(self)

    def quiz(self) -> Quiz:
        prompt = "What share of the hidden rows does naive Bayes classify correctly?"
        return Quiz(prompt, self.study.accuracy, self.study.mistakes)

    def code(self) -> str:
        source = f"own_data.sample({self.data!r})"
        if self.file:
            source = f"files.read_table({self.file.name!r}{_arguments(self.reading)})"
        uses = _arguments({"uses": self.corrected} if self.corrected else {})
        return f"""
from bayes_core import {"files, " * bool(self.file)}own_data

table = {source}
examples = own_data.prepare(table, {self.class_column!r}{uses})
study = own_data.study(examples{_arguments(self.options)})
print(study.accuracy, study.baseline)
print(study.confusion.counts)
"""


def _arguments(options: Mapping[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in options.items())
