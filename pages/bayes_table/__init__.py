"""The Bayes table: prior × likelihood, added up and shared out, for any problem that a student brings."""

from collections.abc import Iterator, Mapping

from bayes_core import bayes_table, latex, rule
from bayes_core.charts import Chart
from bayes_core.charts import bayes_table as charts
from bayes_core.checks import Number
from bayes_core.formats import aligned, count, decimal, number, percent, ratio
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from bayes_core.typed import exact
from pages.bayes_table import working
from pages.bayes_table.presets import BISCUITS, DICE, PRESETS, TAXI, TRAVEL, Preset
from pages.bayes_table.sheet import Sheet
from pages.shared.controls import Choice
from pages.shared.lesson import Answer, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.listing import listing
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, computed

# With more hypotheses than this, a table leaves no room for a chart below it.
MOST_ROWS_ABOVE_A_CHART = 3


class BayesTable(SimulatedLesson):
    table = Sheet("Your table", BISCUITS.table)
    ask = Choice(
        "Ask about", "1", lambda lesson: {str(row): name for row, name in enumerate(lesson.table.names, 1)}, menu=True
    )
    trials = trials_slider("Cases simulated", 10_000)

    experiments = (
        Experiment(
            "The taxi witness",
            lambda lesson: (
                f"A fairly reliable witness says blue, yet blue has a chance of only {ratio(lesson.chance)}."
            ),
            {"table": TAXI.table},
        ),
        Experiment(
            "One roll rules a die out",
            "A likelihood of 0 is final: no later roll can bring the six-sided die back.",
            {"table": DICE.table, "ask": DICE.ask, "picture": "steps"},
        ),
        Experiment(
            "Plane against car",
            lambda lesson: (
                f"Prior × likelihood, as typed, gives {' and '.join(map(decimal, lesson.table.products))}. "
                f"So the odds are {working.odds_on(lesson.chance)} and the plane's chance is {ratio(lesson.chance)}."
            ),
            {"table": TRAVEL.table, "picture": "odds"},
        ),
    )

    @computed
    def result(self) -> rule.Update:
        return bayes_table.solve(self.table)

    @property
    def asked(self) -> int:
        return int(self.ask) - 1

    @property
    def chance(self) -> Number:
        return self.result.posterior[self.asked]

    @property
    def hypothesis(self) -> str:
        return self.table.names[self.asked]

    @property
    def preset(self) -> Preset | None:
        return next((preset for preset in PRESETS if preset.table == self.table), None)

    def question(self) -> Markup:
        seen = self.table.observations
        observed = bold(", then ".join(seen)) if len(seen) <= 3 else f"all {len(seen)} things in the table"
        story = (
            self.preset.story
            if self.preset
            else [f"Exactly one of these {len(self.table.rows)} hypotheses is true. You observe ", observed, "."]
        )
        return join(story, " How likely is the hypothesis ", bold(self.hypothesis), " now?")

    def panel(self) -> Markup:
        presets = (
            self.button_to_set(
                preset.label,
                {"table": preset.table, "ask": preset.ask},
                aria_pressed=str(preset is self.preset).lower(),
            )
            for preset in PRESETS
        )
        return join(
            tag("div", presets, class_="bl-segments", role="group", aria_label="Examples"),
            self.show("table"),
            tag(
                "small",
                "Type over any cell: 0.25, 25% or 1/4. Priors may be counts. "
                "A likelihood is the chance of the observation if that hypothesis is true.",
            ),
            self.show("ask"),
        )

    def answer(self) -> Answer:
        result, fraction = self.result, ratio(self.chance)
        before = result.prior[self.asked]
        moved = "unchanged" if self.chance == before else "up" if self.chance > before else "down"
        remark = join(
            "/" in fraction and ["Exactly ", bold(fraction), ", "],
            f"{moved if '/' in fraction else moved.capitalize()} from a prior of {percent(before)}. ",
            (self.preset and self.preset.caution)
            or f"What you saw had a total probability of {percent(result.evidence)}.",
        )
        return Answer(f"Chance of {self.hypothesis}", percent(self.chance), remark)

    @property
    def is_short(self) -> bool:
        return len(self.table.rows) <= MOST_ROWS_ABOVE_A_CHART

    def offered_views(self) -> Mapping[str, str]:
        return {name: label for name, label in self.views.items() if name != "areas" or not self.is_short}

    @view("The table")
    def solved(self) -> Markup:
        return join(working.solved(self.table, self.result, self.asked), self.is_short and self.areas())

    @view("Areas")
    def areas(self) -> Chart:
        return charts.areas(self.result, self.table.names, self.asked)

    @view("Odds")
    def odds(self) -> Markup:
        return working.in_odds(self.table, self.result, self.asked)

    @view("Step by step")
    def steps(self) -> Markup:
        steps = rule.steps(self.table.weights, *self.table.likelihoods)
        bars = join(charts.step_by_step(steps, self.table.names, self.asked))
        return tag("div", bars, class_="bl-steps", style=f"--bars:{len(steps)}") + working.by_step(
            self.table, steps, self.asked
        )

    def argument(self) -> str:
        result, cases, h = self.result, bayes_table.in_counts(self.result), bayes_table.symbol(self.asked)
        true, matching = (cases.count(exact(column[self.asked])) for column in (result.prior, result.joint))
        seen = cases.count(exact(result.evidence))
        return (
            f"Call what you observed E. Picture {cases.described('case')}. "
            f"{h} is true in {count(true)}, and E happens in **{count(matching)}** of those. Over all the hypotheses, "
            f"E happens in **{count(seen)}**. You are in such a case, so the chance of {h} is "
            f"{'about ' * cases.rounded}**{count(matching)} in {count(seen)}**."
        )

    def formula(self) -> str:
        result, h = self.result, f"H_{{{self.ask}}}"
        return aligned(
            rf"P(E) &= {latex.total_probability(result, 3)}",
            f"&= {latex.value(result.evidence)}",
            rf"P({h} \mid E) &= \frac{{P({h}) \, P(E \mid {h})}}{{P(E)}}",
            f"&= {latex.posterior(result, self.asked)}",
        )

    def details(self) -> Iterator[Block]:
        yield (
            "The hypotheses must form a **partition**: no two can both be true, and one of them must be. Each one's "
            "**prior** times its **likelihood** is the **joint** probability of that hypothesis and E. The joints add "
            "up to the **total probability** of E, and each joint's share of that total is its **posterior**. "
            "In the picture, prior is width and likelihood is height, so a joint is a shaded area."
        )
        yield (
            "Several observations are taken as **independent** given the hypothesis, so their likelihoods multiply "
            "and their order does not matter. If one affects the next, as in drawing without replacement, type each "
            "likelihood given the earlier observations too."
        )
        if self.table.total_weight != 1:
            products = ", ".join(map(number, self.table.products))
            yield (
                f"Dividing the priors by their sum is called **normalising**. Without it the joints would be "
                f"{products}: the same proportions, and so the same posteriors."
            )
        yield "### The worked solution in LaTeX\n\nCopy it into any document that loads `amsmath`."
        yield listing(latex.worked_solution(self.table, self.asked))

    def simulate(self) -> Simulation:
        return bayes_table.simulate(self.table, self.asked, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return "cases with what you observed"

    def hit(self) -> str:
        return f"{self.hypothesis}, in the simulation"

    def quiz(self) -> Quiz:
        prompt = f"After what you observed, how likely is {self.hypothesis}?"
        return Quiz(prompt, self.chance, bayes_table.mistakes(self.table, self.asked))

    def code(self) -> str:
        rows = "".join(f"    {list(row)!r},\n" for row in (self.table.observations, *self.table.rows))
        return f"""
from bayes_core import bayes_table, formats

table = bayes_table.make(
{rows})
result = bayes_table.solve(table)
print(*map(formats.ratio, result.posterior), formats.ratio(result.evidence))
print(bayes_table.simulate(table, asked={self.asked}, trials={self.trials}, seed={self.seed}).estimate)
"""
