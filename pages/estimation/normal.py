"""What the lesson says about the mean of a normal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from bayes_core import estimation, samples
from bayes_core.charts import Chart
from bayes_core.charts import estimation as charts
from bayes_core.checks import BayesError, Number
from bayes_core.formats import aligned, count, counted, number, percent, tex
from bayes_core.guessing import Quiz
from bayes_core.rule import Floats
from bayes_core.simulation import Simulation
from pages.shared.lesson import Answer
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import computed

if TYPE_CHECKING:
    from pages.estimation.lesson import Estimation

MOST_DRAWN = 1000
DRAWN_SPAN = (-8, 14)
SURPRISING = 4


class NormalStory:
    counted = "simulated samples"
    hit = "Intervals that hold the truth"

    def __init__(self, lesson: "Estimation") -> None:
        self.lesson = lesson
        self.model = lesson.prior_mean, lesson.prior_sd, lesson.sigma
        self.flat = lesson.prior_sd == estimation.FLAT
        self.truth = samples.hidden_mean(lesson.data_seed) if lesson.source == "drawn" and lesson.truth else None

    @computed
    def values(self) -> Floats:
        lesson = self.lesson
        if lesson.source == "drawn":
            return samples.draw(lesson.sigma, lesson.n, seed=lesson.data_seed)
        if lesson.source == "summary":
            return np.empty(0)
        if lesson.memory.get("pasted") != lesson.values:
            lesson.memory.update(values=samples.read_values(lesson.values), pasted=lesson.values)
        values: Floats = lesson.memory["values"]
        return values

    @computed
    def summary(self) -> samples.Summary | None:
        return samples.summarise(self.values) if len(self.values) else None

    @computed
    def data(self) -> tuple[int, float | None]:
        """The sample's size and mean."""
        if self.lesson.source == "summary" and self.lesson.n:
            return self.lesson.n, self.lesson.sample_mean
        return (self.summary.n, self.summary.mean) if self.summary else (0, None)

    @computed
    def estimate(self) -> estimation.MeanEstimate:
        return estimation.normal_mean(*self.model, *self.data)

    @computed
    def usual_span(self) -> charts.Span:
        """Where the data lie. It does not depend on the prior, so it holds still while the prior is dragged."""
        try:
            mean = None if self.lesson.source == "drawn" else self.data[1]
        except BayesError:
            mean = None  # The answer says what is wrong with the pasted values.
        reach = 3 * self.lesson.sigma
        return DRAWN_SPAN if mean is None else charts.round_span(mean - reach, mean + reach)

    def write(self, value: Number | None) -> str:
        return charts.writer(self.estimate)(value)

    def question(self) -> Markup:
        lesson = self.lesson
        belief = (
            join("you favour ", bold("no value"), " over another")
            if self.flat
            else join(
                "you expect ", bold(number(lesson.prior_mean, 7)), ", give or take ", bold(number(lesson.prior_sd, 7))
            )
        )
        try:
            n, mean = self.data
            seen = join("You have no data yet")
            if n:
                size = bold(counted(n, "measurement"))
                seen = join("You take ", size, ", averaging " if n > 1 else ", reading ", bold(self.write(mean)))
        except BayesError:
            seen = join("Then you take some measurements")
        return Markup(
            "You are measuring an unknown quantity, and {}. A measurement typically errs by <b>{}</b>. {}. "
            "What is your best estimate now?"
        ).format(belief, number(lesson.sigma, 7), seen)

    def panel(self) -> Markup:
        lesson = self.lesson
        data = {"drawn": ["n"], "pasted": ["values"], "summary": ["n", "sample_mean"]}[lesson.source]
        redraw = tag("div", lesson.button_to_call("Draw anew", lesson.draw_anew), lesson.show("truth"), class_="bl-row")
        return join(
            lesson.show("prior_mean", "prior_sd", "sigma", "source", *data), lesson.source == "drawn" and redraw
        )

    def answer(self) -> Answer:
        estimate = self.estimate
        if estimate.ml is None:
            remark = join("With no data, the posterior is the prior, and there is no maximum-likelihood estimate.")
        elif self.flat:
            remark = join("A flat prior has no weight, so MAP is the sample mean: the maximum-likelihood estimate.")
        else:
            remark = join(
                "A weighted average: ",
                tag("b", percent(estimate.data_share), " sample mean", class_="bl-likelihood"),
                " and ",
                tag("b", percent(estimate.prior_share), " prior mean", class_="bl-prior"),
                ". ",
                "They are so far apart that the prior or the noise is probably wrong."
                if estimate.surprise > SURPRISING
                else "The posterior is symmetric, so its peak is also its mean.",
            )
        return Answer("Posterior's peak (MAP)", self.write(estimate.map), remark)

    @property
    def span(self) -> charts.Span:
        return charts.span_showing(self.estimate, self.usual_span)

    def curves(self, span: charts.Span) -> Chart:
        summary = self.summary
        about = f"Dots: the data. Their maximum-likelihood variance is {number(summary.ml_variance)}" if summary else ""
        return charts.curves(self.estimate, span, "The mean", values=self.values, about_values=about, truth=self.truth)

    def growth(self) -> Chart:
        lesson, (n, mean), title = self.lesson, self.data, "Sample size N"
        if lesson.source == "summary":
            growth = {} if mean is None else samples.mean_at_other_sizes(*self.model, n, mean)
            title += ", if the sample mean stayed the same"
        else:
            values = (
                samples.draw(lesson.sigma, MOST_DRAWN, seed=lesson.data_seed)
                if lesson.source == "drawn"
                else self.values
            )
            growth = samples.mean_as_values_arrive(*self.model, values, n)
        return charts.as_sample_grows(growth, n, self.span, title, self.truth)

    def argument(self) -> str:
        estimate, n = self.estimate, self.data[0]
        if self.flat:
            return (
                f"A flat prior is worth **no measurements** at all. That leaves your **{counted(n, 'real one')}**, so "
                f"the estimate is the sample mean, **{self.write(estimate.map)}**."
            )
        worth = (
            f"Count the prior as pretend measurements that all read {self.write(estimate.prior.mean)}. A narrower "
            f"prior counts as more of them: here σ²/σ₀² = **{number(estimate.prior_worth)}**."
        )
        if not n:
            return f"{worth} With no real data to add, the estimate stays at **{self.write(estimate.map)}**."
        return (
            f"{worth} Pool that with your **{count(n)}** real {'one, reading' if n == 1 else 'ones, averaging'} "
            f"{self.write(estimate.ml)}, and the average of them all is **{self.write(estimate.map)}**."
        )

    def formula(self) -> str:
        estimate = self.estimate
        data, prior = (tex(number(weight)) for weight in (estimate.data_weight, estimate.prior_weight))
        observed, believed = (
            f"({tex(self.write(bell.mean))})" if bell.mean < 0 else tex(self.write(bell.mean))
            for bell in (estimate.likelihood, estimate.prior)
        )
        from_data = "0" if estimate.ml is None else rf"{data} \times {observed}"
        peak = tex(self.write(estimate.map))
        return aligned(
            r"\text{MAP} &= \frac{(N/\sigma^2)\,\bar x + (1/\sigma_0^2)\,\mu_0}{N/\sigma^2 + 1/\sigma_0^2}",
            rf"&= \frac{{{from_data} + {prior} \times {believed}}}{{{data} + {prior}}} = {peak}",
        )

    def details(self) -> Iterator[str]:
        low, high = map(self.write, self.estimate.posterior.interval())
        yield (
            "The prior and the noise are bell curves, called **normal**, and a bell's **standard deviation** is the "
            "usual distance from its mean. Here $\\bar x$ is the mean of the $N$ measurements and $\\sigma$ the "
            "noise's standard deviation; $\\mu_0$ and $\\sigma_0$ are the prior's. The posterior is normal too, with "
            f"standard deviation $1/\\sqrt{{N/\\sigma^2 + 1/\\sigma_0^2}}$ = {number(self.estimate.sd)}. It puts 95% "
            f"of its probability between {low} and {high}: that is a **credible interval**. The check below "
            f"{'fixes a true mean' if self.flat else 'draws a true mean from your prior'}"
            + ", draws a sample's mean around it," * bool(self.data[0])
            + " and sees whether the interval holds the truth, over and over."
        )
        if summary := self.summary:
            unbiased = summary.unbiased_variance
            yield (
                "If $\\sigma$ were unknown too, the **maximum-likelihood variance**, or estimate of $\\sigma^2$, is "
                f"$\\sum (x - \\bar x)^2 / N$ = {number(summary.squares)} / {count(summary.n)} = "
                f"{number(summary.ml_variance)}. On average that is too small, as a sample lies closer to its own mean "
                "than to the true one."
                + ("" if unbiased is None else f" Dividing by $N - 1$ makes up for it, and gives {number(unbiased)}.")
            )

    def simulate(self, trials: int, seed: int) -> Simulation:
        return estimation.simulate_intervals(*self.model[1:], self.data[0], trials=trials, seed=seed)

    def quiz(self) -> Quiz:
        estimate = self.estimate
        ends = estimate.prior.mean, estimate.likelihood.mean, *estimate.posterior.interval()
        mistakes = estimation.mean_mistakes(estimate, self.data[0])
        prompt = "Which value is the most probable now (the MAP estimate)?"
        return Quiz(prompt, estimate.map, mistakes, charts.round_span(min(ends), max(ends)))

    def code(self) -> str:
        lesson, (n, mean) = self.lesson, self.data
        prior_sd = "estimation.FLAT" if self.flat else lesson.prior_sd
        drawn = f"samples.draw({lesson.sigma}, {n}, seed={lesson.data_seed})"
        values = drawn if lesson.source == "drawn" else self.values.tolist()
        data = "sample.n, sample.mean" if self.summary else f"n={n}, sample_mean={mean}"
        lines = [
            f"from bayes_core import estimation{', samples' * bool(self.summary)}\n",
            self.summary and f"sample = samples.summarise({values})",
            f"estimate = estimation.normal_mean({lesson.prior_mean}, {prior_sd}, {lesson.sigma}, {data})",
            "print(estimate.ml, estimate.map, estimate.mean, estimate.posterior.interval())",
            self.summary and "print(sample.ml_variance)",
        ]
        return "\n".join(line for line in lines if line)
