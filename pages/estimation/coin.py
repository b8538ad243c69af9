"""What the lesson says about a coin's chance of heads."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bayes_core import estimation, samples
from bayes_core.charts import Chart
from bayes_core.charts import estimation as charts
from bayes_core.formats import aligned, count, counted, decimal, number, tex
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from bayes_core.typed import exact
from pages.shared.lesson import Answer
from pages.shared.markup import Markup, bold, join

if TYPE_CHECKING:
    from pages.estimation.lesson import Estimation

NO_SINGLE_PEAK = {
    "flat": "The posterior is flat, so it has no peak.",
    "both edges": "The posterior rises to both edges, 0 and 1, so it has no single peak.",
}


class CoinStory:
    counted = "coins that matched your record"
    hit = "Heads on the next toss"
    span = (0, 1)

    def __init__(self, lesson: "Estimation") -> None:
        self.lesson = lesson
        self.coin = exact(lesson.alpha), exact(lesson.beta), lesson.heads, lesson.tosses
        self.estimate = estimation.proportion(*self.coin)
        self.write = charts.writer(self.estimate)

    def question(self) -> Markup:
        lesson, prior = self.lesson, self.estimate.prior
        record = join(bold(counted(lesson.heads, "head")), " in ", bold(counted(lesson.tosses, "toss", "tosses")))
        return Markup(
            "A bent coin has an unknown chance of heads. Your prior for it is the curve <b>{}</b>, whose mean is {}. "
            "{}. What is your best estimate now?"
        ).format(
            _name(prior),
            decimal(prior.mean),
            join("You get ", record) if lesson.tosses else "You have not tossed it yet",
        )

    def panel(self) -> Markup:
        return self.lesson.show("alpha", "beta", "tosses", "heads")

    def answer(self) -> Answer:
        estimate = self.estimate
        if estimate.ml is None:
            data = join("With no tosses, the posterior is the prior and there is no maximum-likelihood estimate")
        else:
            data = join("Maximum likelihood gives ", bold(self.write(estimate.ml)))
        remark = join(self._about_peak(), " ", data, "; the posterior mean is ", bold(self.write(estimate.mean)), ".")
        return Answer("Posterior's peak (MAP)", self.write(estimate.map).capitalize(), remark)

    def _about_peak(self) -> str:
        posterior = self.estimate.posterior
        if posterior.peak == "edge":
            return f"The peak is at the edge: the posterior is highest at {self.write(posterior.mode)}."
        return NO_SINGLE_PEAK.get(posterior.peak, "")

    def curves(self, span: charts.Span) -> Chart:
        return charts.curves(self.estimate, span, "Chance of heads")

    def growth(self) -> Chart:
        lesson = self.lesson
        growth = samples.proportion_if_repeated(float(lesson.alpha), float(lesson.beta), lesson.heads, lesson.tosses)
        return charts.as_sample_grows(growth, lesson.tosses, (-0.02, 1.02), "Tosses, if the same record kept coming up")

    def argument(self) -> str:
        lesson, prior, posterior = self.lesson, self.estimate.prior, self.estimate.posterior
        real = (
            f"Add your {counted(lesson.tosses, 'real one')} and you"
            if lesson.tosses
            else "With no real ones, you still"
        )
        return (
            f"Count the prior as pretend tosses, {_tally(prior)}. {real} have **{_tally(posterior)}**: "
            f"the posterior is {_name(posterior)}. Its mean is the share of heads. "
            + (self._about_peak() or "Its peak, MAP, is that share with one head and one tail taken away.")
            + " Maximum likelihood counts only the real tosses."
        )

    def formula(self) -> str:
        estimate, heads, tosses = self.estimate, tex(count(self.lesson.heads)), tex(count(self.lesson.tosses))
        a, b = (tex(number(side, 7)) for side in (estimate.posterior.alpha, estimate.posterior.beta))
        ml, peak, mean = (
            r"\text{none}" if value is None else tex(decimal(value))
            for value in (estimate.ml, estimate.map, estimate.mean)
        )
        working = rf"\frac{{{a} - 1}}{{{a} + {b} - 2}} = " * (estimate.posterior.peak == "inside")
        return aligned(
            r"\text{ML} &= " + f"{heads} / {tosses} = " * bool(self.lesson.tosses) + ml,
            rf"\text{{MAP}} &= {working}{peak}",
            rf"\text{{mean}} &= \frac{{{a}}}{{{a} + {b}}} = {mean}",
        )

    def details(self) -> Iterator[str]:
        low, high = map(self.write, self.estimate.posterior.interval())
        yield (
            "**Beta(α, β)** is the curve $p^{\\alpha - 1} (1 - p)^{\\beta - 1}$ over the chance of heads $p$, and "
            "Beta(1, 1) is flat. Each head multiplies it by $p$ and each tail by $1 - p$, so the posterior is a Beta "
            f"too. It puts 95% of its probability between {low} and {high}: that is a **credible interval**."
        )
        yield (
            "The posterior mean is also the chance that the next toss is heads. The check below draws coins from your "
            "prior, keeps those that match your record, and tosses each once more."
        )

    def simulate(self, trials: int, seed: int) -> Simulation:
        return estimation.simulate_coins(*self.coin, trials=trials, seed=seed)

    def quiz(self) -> Quiz | None:
        if self.estimate.map is None:
            return None
        prompt = "Which chance of heads is the most probable now (the MAP estimate)?"
        return Quiz(prompt, self.estimate.map, estimation.proportion_mistakes(self.estimate))

    def code(self) -> str:
        lesson = self.lesson
        return f"""
from bayes_core import estimation

coin = estimation.proportion({lesson.alpha}, {lesson.beta}, successes={lesson.heads}, trials={lesson.tosses})
print(coin.ml, coin.map, coin.mean, coin.posterior.interval())
"""


def _name(belief: estimation.Beta) -> str:
    return f"Beta({number(belief.alpha, 7)}, {number(belief.beta, 7)})"


def _tally(belief: estimation.Beta) -> str:
    sides = (belief.alpha, "head"), (belief.beta, "tail")
    return " and ".join(f"{number(size, 7)} {side}{'s' * (size != 1)}" for size, side in sides)
