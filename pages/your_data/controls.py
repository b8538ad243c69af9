"""Controls that depend on the table in use. None is in the link, which must hold nothing from a visitor's file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bayes_core import own_data
from bayes_core.checks import BayesError
from bayes_core.files import Column
from bayes_core.files.columns import kind_of
from bayes_core.own_data.examples import USES, usual_use
from bayes_core.typed import quoted, read_number
from pages.shared.controls import Control
from pages.shared.markup import Markup, join, menu, tag, text_box

Value = float | str | None
_MOST_IN_A_MENU = 30
_LONGEST_VALUE = 1000
_EXTREMES: tuple[Value, ...] = None, 0.0, 1e100, -1e100


@dataclass(eq=False)
class Target(Control[str]):
    """The class column's name, or "" for the likeliest."""

    in_link: bool = field(default=False, kw_only=True)

    def read(self, text: str, page: Any) -> str:
        if text not in page.table.frame:
            raise BayesError(f"The table has no column called {quoted(text)}.")
        return text

    def widget(self, value: str, page: Any) -> Markup:
        names = {column.name: column.name for column in page.table.columns}
        return self.heading + menu(self.name, names, page.class_column, aria_label=self.label)

    def extremes(self, page: Any) -> Sequence[str]:
        return [column.name for column in (*page.table.columns[:2], page.table.columns[-1])]


@dataclass(eq=False)
class Uses(Control[Mapping[str, str]]):
    """For each column that the visitor has corrected, one of `USES`. An edit's `part` is the column's name."""

    in_link: bool = field(default=False, kw_only=True)

    def read(self, text: str, page: Any) -> Mapping[str, str]:
        raise BayesError("Choose how to use each column from its menu.")

    def edit(self, value: Mapping[str, str], part: str, text: str, page: Any) -> Mapping[str, str]:
        if not part and text in ("out", "usual"):
            return dict.fromkeys(page.table.frame, "out") if text == "out" else {}
        return {**page.corrected, part: text} if part in page.table.frame and text in USES else self.read(text, page)

    def widget(self, value: Mapping[str, str], page: Any) -> Markup:
        return Markup()  # Its menus are in the table of columns.

    def menu_for(self, column: Column, value: Mapping[str, str]) -> Markup:
        chosen = value.get(column.name, usual_use(column))
        return menu(self.name, USES, chosen, data_part=column.name, aria_label=f"Use {column.name} as")

    def extremes(self, page: Any) -> Sequence[Mapping[str, str]]:
        return [dict.fromkeys(page.table.frame, use) for use in USES]


@dataclass(eq=False)
class Case(Control[Mapping[str, Value]]):
    """The values that the visitor has typed over those of a real row. An edit's `part` is the column's name."""

    in_link: bool = field(default=False, kw_only=True)

    def read(self, text: str, page: Any) -> Mapping[str, Value]:
        raise BayesError("Type each value into its own box.")

    def edit(self, value: Mapping[str, Value], part: str, text: str, page: Any) -> Mapping[str, Value]:
        clues, text = page.study.examples.clues, " ".join(text.split())[:_LONGEST_VALUE]
        if part not in clues:
            return self.read(text, page)
        value = {name: typed for name, typed in value.items() if name in page.table.frame}
        if text in ("", "?") or kind_of(clues[part]) == "category":
            return {**value, part: None if text in ("", "?") else text}
        try:
            # A table's 12% is read as 12, so a typed one must be too.
            return {**value, part: float(read_number(text.removesuffix("%")))}
        except BayesError as error:
            raise BayesError(f"For {quoted(part)}: {error}") from None

    def values(self, value: Mapping[str, Value], page: Any) -> dict[str, Value]:
        examples = page.study.examples
        case = own_data.case_at(examples, page.row % len(examples.classes))
        for name in case.keys() & value.keys():
            # What was typed for a number does not outlast the column's change to a category, or the reverse.
            if value[name] is None or isinstance(value[name], str) == (kind_of(examples.clues[name]) == "category"):
                case[name] = value[name]
        return case

    def widget(self, value: Mapping[str, Value], page: Any) -> Markup:
        categories = page.study.examples.categories
        boxes = (
            tag("label", tag("span", name), self._box(name, typed, categories.get(name)))
            for name, typed in page.case_values.items()
        )
        return join(tag("div", boxes, class_="bl-case", role="group", aria_label=self.label))

    def extremes(self, page: Any) -> Sequence[Mapping[str, Value]]:
        return [{column.name: value for column in page.table.columns} for value in _EXTREMES]

    def _box(self, name: str, value: Value, categories: Collection[str] | None) -> Markup:
        shown = f"{value:.15g}" if isinstance(value, float) else value or ""
        if categories is not None and len(categories) <= _MOST_IN_A_MENU:
            options = {"": "(blank)", **{label: label for label in (*categories, shown) if label}}
            return menu(self.name, options, shown, data_part=name)
        return text_box(self.name, data_part=name, value=shown, placeholder="blank")
