"""The medical test: a positive result for a rare condition is usually a false alarm."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bayes_core import medical, rule
from bayes_core.charts import Chart
from bayes_core.charts import medical as charts
from bayes_core.checks import BayesError, Number
from bayes_core.formats import aligned, both_ways, count, decimal, percent, tex
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from bayes_core.typed import exact, quoted
from pages.shared.controls import Control
from pages.shared.lesson import Answer, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.markup import Markup, bold, button, join, tag
from pages.shared.page import Block, computed
from pages.shared.sliders import Probability, linear, logarithmic

MOST_TESTS = 5
ACCURACIES = (*linear(0, 0.98, 0.01), *linear(0.985, 0.995, 0.005), 0.998, 0.999, 0.9999, 1)


class Results(Control[str]):
    """A run of + and - results. A link writes them as p and n, since a + in a link means a space."""

    def read(self, text: str, page: Any) -> str:
        results = text.lower().translate(str.maketrans("p n", "++-"))
        if not re.fullmatch(f"[+-]{{1,{MOST_TESTS}}}", results):
            raise BayesError(f"{quoted(text)} is not 1 to {MOST_TESTS} results, each p (positive) or n (negative).")
        return results

    def write(self, value: str) -> str:
        return value.translate(str.maketrans("+-", "pn"))

    def edit(self, value: str, part: str, text: str, page: Any) -> str:
        if part == "flip":
            return "".join("+-"[result == "+"] if str(index) == text else result for index, result in enumerate(value))
        if part == "add":
            return (value + "+")[:MOST_TESTS]
        return value[:-1] or value if part == "remove" else self.read(text, page)

    def widget(self, value: str, page: Any) -> Markup:
        flips = (
            button(
                "+ positive" if result == "+" else "− negative",
                [(self.name, "flip", str(index))],
                aria_label=f"Test {index + 1} is {medical.spell(result)}",
                class_="bl-button bl-primary" if result == "+" else "bl-button",
            )
            for index, result in enumerate(value)
        )
        add = button("Test again", [(self.name, "add", "")], disabled=len(value) == MOST_TESTS)
        remove = button("Remove last", [(self.name, "remove", "")], disabled=len(value) == 1)
        return join(self.heading, tag("div", flips, class_="bl-chips"), tag("div", add, remove, class_="bl-chips"))

    def extremes(self, page: Any) -> Sequence[str]:
        return "+", "-", "+" * MOST_TESTS, "+-+--"


class MedicalTest(SimulatedLesson):
    prevalence = Probability("Prevalence", 0.001, logarithmic(1e-6, 1), low=0, hint="share of people who are sick")
    sensitivity = Probability("Sensitivity", 0.99, ACCURACIES, hint="of the sick, test positive")
    specificity = Probability("Specificity", 0.99, ACCURACIES, hint="of the healthy, test negative")
    results = Results("Your results", "+", hint="click one to flip it")
    trials = trials_slider("People simulated", 100_000)

    experiments = (
        Experiment(
            "Test again",
            lambda lesson: (
                f"A second positive lifts the chance to {percent(lesson.sick)}: "
                "the first result's posterior is the second one's prior."
            ),
            {"results": "++", "picture": "beliefs"},
        ),
        Experiment(
            "Cancer screening",
            lambda lesson: (
                f"The test finds {percent(lesson.sensitivity)} of cancers, "
                f"yet only {percent(lesson.sick)} of those who test positive have one."
            ),
            {"prevalence": 0.01, "sensitivity": 0.8, "specificity": 0.904, "picture": "matching"},
        ),
        Experiment(
            "Never miss a case",
            lambda lesson: (
                f"Perfect sensitivity only gets to {percent(lesson.sick)}. "
                "The trouble is the false positives, so try specificity instead."
            ),
            {"sensitivity": 1.0},
        ),
    )

    @computed
    def test(self) -> tuple[Number, Number, Number, str]:
        return exact(self.prevalence), exact(self.sensitivity), exact(self.specificity), self.results

    @computed
    def diagnosis(self) -> rule.Update:
        return medical.diagnose(*self.test)

    @computed
    def people(self) -> medical.People:
        return medical.people(self.diagnosis)

    @property
    def sick(self) -> Number:
        return self.diagnosis.posterior[0]

    @property
    def outcome(self) -> str:
        return medical.spell(self.results)

    def question(self) -> Markup:
        shown = MedicalTest.prevalence.display
        return Markup(
            "A disease affects <b>{}</b> of people. A test finds <b>{}</b> of the sick and clears <b>{}</b> of the "
            "healthy. You are picked at random and test <b>{}</b>. How likely is it that you are sick?"
        ).format(shown(self.prevalence), shown(self.sensitivity), shown(self.specificity), self.outcome)

    def panel(self) -> Markup:
        repeated = len(self.results) > 1 and tag("small", "Repeated tests are assumed to err independently.")
        return join(self.show("prevalence", "sensitivity", "specificity", "results"), repeated)

    def answer(self) -> Answer:
        people = self.people
        remark = join(
            f"Of {count(people.total)} people, {'about ' * people.rounded}",
            bold(count(people.matching)),
            f" would test {self.outcome}: ",
            bold(count(people.sick_matching), " sick"),
            " and ",
            bold(count(people.healthy_matching), " healthy"),
            ". That is you." if people.matching == 1 else ". You are one of them.",
        )
        return Answer("Chance that you are sick", percent(self.sick), remark)

    @view("Double tree")
    def tree(self) -> Chart:
        return charts.double_tree(self.people, self.results)

    @view("Everyone")
    def everyone(self) -> Chart:
        return charts.grid(self.people, self.results)

    @view("Only those with your result")
    def matching(self) -> Chart:
        return charts.grid(self.people, self.results, only_matching=True)

    @view("By prevalence")
    def curve(self) -> Chart:
        return charts.against_prevalence(self.diagnosis)

    @view("After each result")
    def beliefs(self) -> Chart:
        return charts.belief_by_result(medical.beliefs(*self.test), self.results)

    def argument(self) -> str:
        people = self.people
        return (
            f"Picture {count(people.total)} people{', rounding to whole ones' * people.rounded}: "
            f"{count(people.sick)} sick and {count(people.healthy)} healthy. "
            f"Of the sick, **{count(people.sick_matching)}** would test {self.outcome}; "
            f"of the healthy, **{count(people.healthy_matching)}**. "
            "You could be anyone with that result, so your chance is the share of them who are sick: "
            f"{'about ' * people.rounded}**{count(people.sick_matching)} in {count(people.matching)}**. "
            "Bayes' formula does the same with probabilities; the bar reads “given”."
        )

    def formula(self) -> str:
        seen = "".join(f"{{{result}}}" for result in self.results)
        prior, likelihood = (
            [tex(decimal(p)) for p in column] for column in (self.diagnosis.prior, self.diagnosis.likelihood)
        )
        evidence = tex(decimal(self.diagnosis.evidence))
        return aligned(
            rf"P({seen}) &= {prior[0]} \times {likelihood[0]} + {prior[1]} \times {likelihood[1]} \\ &= {evidence}",
            rf"P(\text{{sick}} \mid {seen}) &= \frac{{P(\text{{sick}}) \, P({seen} \mid \text{{sick}})}}{{P({seen})}}",
            rf"&= \frac{{{prior[0]} \times {likelihood[0]}}}{{{evidence}}} = {tex(both_ways(self.sick))}",
        )

    def details(self) -> Iterator[Block]:
        diagnosis = self.diagnosis
        yield (
            f"The **prior**, {percent(diagnosis.prior[0])}, is the chance of "
            f"being sick before testing. The **likelihood**, {percent(diagnosis.likelihood[0])}, is the chance of your "
            f"result if you are sick. The **evidence**, P({self.outcome}) = {decimal(diagnosis.evidence)}, is the "
            f"chance of your result whether sick or healthy. The **posterior**, P(sick | {self.outcome}) = "
            f"{both_ways(self.sick)}, is the answer."
        )
        yield (
            "Repeated tests are assumed to err **independently**: one error makes another no more or less likely. So "
            "their likelihoods multiply. If whatever fooled a real test once can fool it again, a repeat tells you "
            "less than is shown here."
        )

    def simulate(self) -> Simulation:
        return medical.simulate(*self.test, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return f"people who tested {self.outcome}"

    def hit(self) -> str:
        return "Sick, in the simulation"

    def quiz(self) -> Quiz:
        return Quiz(
            f"You test {self.outcome}. How likely is it that you are sick?", self.sick, medical.mistakes(self.diagnosis)
        )

    def code(self) -> str:
        test = f"{self.prevalence}, {self.sensitivity}, {self.specificity}, results={self.results!r}"
        return f"""
from bayes_core import medical

diagnosis = medical.diagnose({test})
print(diagnosis.posterior[0], diagnosis.evidence)
print(medical.simulate({test}, trials={self.trials}, seed={self.seed}).estimate)
"""
