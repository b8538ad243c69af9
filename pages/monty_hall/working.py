"""The Bayes table and formula for the doors that the host opened, with like doors sharing a row."""

from collections.abc import Sequence
from itertools import groupby

from bayes_core import monty_hall
from bayes_core.formats import aligned, ratio, tex
from pages.monty_hall.studio import name_doors, name_goats
from pages.shared.markup import Markup, bold, table, tag


class Working:
    def __init__(self, doors: int, pick: int, opened: Sequence[int], host: str) -> None:
        self.pick, self.opened = pick, opened
        self.update = monty_hall.table(doors, pick, opened, host)
        others = sorted(monty_hall.doors_except(doors, pick, *opened), key=self._ruled_out)
        self.others = [list(alike) for _, alike in groupby(others, self._ruled_out)]

    def _ruled_out(self, door: int) -> bool:
        return not self.update.likelihood[door - 1]

    @property
    def event(self) -> str:
        doors = name_doors(self.opened)
        return (
            f"the host showed {name_goats(self.opened)} behind {'one particular set of ' * doors[0].isdigit()}{doors}"
        )

    def table(self) -> Markup:
        update = self.update
        columns = update.prior, update.likelihood, update.joint
        groups = [([self.pick], "yours"), *((alike, "shut") for alike in self.others), (self.opened, "open")]
        rows = [
            [
                f"{name_doors(doors).capitalize()}, {state}" + ": each" * (len(doors) > 1),
                *(ratio(column[doors[0] - 1]) for column in columns),
                bold(ratio(update.posterior[doors[0] - 1])),
            ]
            for doors, state in groups
        ]
        prior, likelihood, posterior = (
            tag("span", name, class_=f"bl-{name.lower()}") for name in ("Prior", "Likelihood", "Posterior")
        )
        whole = table(
            f"Where the car is, if {self.event}",
            ["Car at", prior, likelihood, "Joint", posterior],
            [*rows, ["All doors", "1", "", ratio(update.evidence), "1"]],
        )
        return tag("div", whole, class_="bl-likelihoods")

    def formula(self) -> str:
        """For the best door to switch to. E is what the host did."""
        update, door = self.update, self.others[0][0]
        prior = tex(ratio(update.prior[0]))
        yours, other = (tex(ratio(update.likelihood[index - 1])) for index in (self.pick, door))
        times = rf"{len(self.others[0])} \times " * (len(self.others[0]) > 1)
        evidence = tex(ratio(update.evidence))
        terms = [rf"{prior} \times {yours}", rf"{times}{prior} \times {other}", evidence]
        sum_of_terms = r"{} + {} = {}" if len("".join(terms)) < 80 else r"{} \\ &\quad + {} \\ &= {}"
        return aligned(
            "P(E) &= " + sum_of_terms.format(*terms).replace(r"\frac", r"\tfrac"),
            rf"P(\text{{car at {door}}} \mid E) &= \frac{{{prior} \times {other}}}{{{evidence}}}"
            rf" = {tex(ratio(update.posterior[door - 1]))}",
        )
