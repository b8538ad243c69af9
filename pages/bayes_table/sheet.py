"""The editable table."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from bayes_core import bayes_table
from bayes_core.bayes_table import LONGEST_CELL, MOST_HYPOTHESES, MOST_OBSERVATIONS, Table
from bayes_core.checks import BayesError
from pages.shared.controls import Control
from pages.shared.markup import Edit, Markup, button, join, tag, text_box


class Sheet(Control[Table]):
    """A part is a change and where to make it, such as "cell 0 2" or "drop-row 1"."""

    def read(self, text: str, page: Any) -> Table:
        return bayes_table.read(text)

    def write(self, value: Table) -> str:
        return bayes_table.write(value)

    def edit(self, value: Table, part: str, text: str, page: Any) -> Table:
        if not part:
            return self.read(text, page)
        observations, rows = list(value.observations), [list(row) for row in value.rows]
        try:
            match part.split():
                case ["cell", row, column]:
                    rows[int(row)][int(column)] = text
                case ["observation", index]:
                    observations[int(index)] = text
                case ["add-row"]:
                    names = (f"Hypothesis {number}" for number in count(len(rows) + 1))
                    rows.append([next(name for name in names if name not in value.names), *rows[-1][1:]])
                case ["add-observation"]:
                    for cells in observations, *rows:
                        cells.append(cells[-1])
                case ["drop-row", row]:
                    del rows[int(row)]
                case ["drop-observation", index]:
                    for cells in observations, *rows:
                        del cells[int(index) - len(value.observations)]
        except (IndexError, ValueError):
            raise BayesError("That part of the table has been removed.") from None
        return bayes_table.make(observations, *rows)

    def widget(self, value: Table, page: Any) -> Markup:
        seen = len(value.observations)
        groups = tag(
            "tr",
            tag("th", "Hypothesis", scope="col", colspan=2, rowspan=2),
            tag("th", "Prior", scope="col", rowspan=2, class_="bl-prior"),
            tag("th", "Likelihood of", scope="colgroup", colspan=seen, class_="bl-likelihood"),
        )
        observations = (
            tag("td", self._box(f"observation {index}", name, f"Observation {index + 1}"))
            for index, name in enumerate(value.observations)
        )
        rows = (self._row(value, index, int(page.ask) - 1) for index in range(len(value.rows)))
        drops = (
            tag("td", self._drop(f"observation {index + 1}", [(self.name, f"drop-observation {index}", "")]))
            for index in range(seen)
        )
        foot = seen > 1 and tag("tr", tag("td", colspan=3), drops)
        grid = tag("table", tag("thead", groups, tag("tr", observations)), tag("tbody", rows, foot))
        add = [
            button("+ Hypothesis", [(self.name, "add-row", "")], disabled=len(value.rows) == MOST_HYPOTHESES),
            button("+ Observation", [(self.name, "add-observation", "")], disabled=seen == MOST_OBSERVATIONS),
        ]
        return join(
            tag("div", grid, class_="bl-sheet", data_wide=seen > 2, role="group", aria_label=self.label),
            tag("div", add, class_="bl-chips"),
        )

    def extremes(self, page: Any) -> Sequence[Table]:
        seen = [f"Observation {number}" for number in range(MOST_OBSERVATIONS)]
        largest = (
            [
                f"{number:x>{LONGEST_CELL}}",
                number + 1,
                *(f"1/{10**20 + 10 * number + step}" for step in range(len(seen))),
            ]
            for number in range(MOST_HYPOTHESES)
        )
        pairs = [(1, 1, 0, 0), (0, 1, 1, 1), (1, 0, 1, 0), (0, 1, 0, 1), (1e-99, 1e-99, 1e99, 1)]
        return [
            bayes_table.make(seen, *largest),
            *(bayes_table.make(["E"], ["A", *numbers[:2]], ["B", *numbers[2:]]) for numbers in pairs),
        ]

    def _row(self, table: Table, index: int, asked: int) -> Markup:
        row, called = table.rows[index], f"hypothesis {index + 1}"
        labels = ["Name", "Prior", *(f"Likelihood {number}" for number in range(1, len(row) - 1))]
        boxes = (
            tag("td", self._box(f"cell {index} {column}", cell, f"{label} of {called}"))
            for column, (cell, label) in enumerate(zip(row, labels, strict=True))
        )
        # The rows below move up, and the question should stay with its hypothesis.
        edits = [(self.name, f"drop-row {index}", ""), *[("ask", "", str(asked))] * (index < asked)]
        drop = len(table.rows) > 2 and tag("td", self._drop(called, edits))
        return tag("tr", tag("th", bayes_table.symbol(index), scope="row"), boxes, drop)

    def _box(self, part: str, text: str, label: str) -> Markup:
        return text_box(self.name, data_part=part, value=text, aria_label=label)

    @staticmethod
    def _drop(what: str, edits: Sequence[Edit]) -> Markup:
        return button("×", edits, class_="bl-drop", aria_label=f"Remove {what}", title=f"Remove {what}")
