"""The stage of /naive-bayes."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from bayes_core.charts import Chart
from bayes_core.charts import iris_study as charts
from bayes_core.charts.naive_bayes import confusion_matrix
from bayes_core.formats import aligned, counted, decimal, in_words, number, percent, ratio, tex
from bayes_core.guessing import Quiz
from bayes_core.iris import MEASUREMENTS, SPECIES, assumptions, study
from bayes_core.iris.flowers import everyone
from pages.iris.controls import NAMES, SEED, TEST_SHARE
from pages.iris.lesson import Iris, settings_for
from pages.iris.why import census
from pages.naive_bayes import workings
from pages.naive_bayes.features import LABELS, Features
from pages.shared.controls import Choice, Toggle
from pages.shared.lesson import Answer, Check, Experiment, SeededLesson, view
from pages.shared.markup import Markup, bold, join, link, tag
from pages.shared.page import Block, computed
from pages.shared.sliders import Slider, logarithmic

COPIES = 1, 2, 10
PETALS = "petal_length", "petal_width"


def _other_measurements(lesson: Any) -> dict[str, str]:
    return {name: label for name, label in LABELS.items() if name != lesson.across}


class NaiveBayesLesson(SeededLesson):
    features = Features("Measurements given", NAMES)
    test_share = TEST_SHARE
    seed = SEED
    boost = Slider("Virginica's prior", 1.0, logarithmic(0.001, 1000), unit="×", hint="its weight, multiplied by")
    standardise = Toggle("Standardise", False, hint="rescale to mean 0, variance 1")
    across = Choice("Across", "petal_length", LABELS, menu=True)
    up = Choice("Up", "petal_width", _other_measurements, menu=True)

    experiments = (
        Experiment(
            "Two petals, standardised",
            lambda lesson: (
                f"{percent(lesson.result.accuracy)} from the petals alone. Switch standardising off: no verdict "
                "changes, since each measurement has its own bell curves."
            ),
            {"features": PETALS, "standardise": True, "seed": 0},
        ),
        Experiment(
            "Sepals alone",
            lambda lesson: (
                f"Versicolor and virginica overlap here, and accuracy falls to {percent(lesson.result.accuracy)}."
            ),
            {"features": NAMES[:2], "across": NAMES[0], "up": NAMES[1]},
        ),
        Experiment(
            "A lopsided prior",
            lambda lesson: (
                f"Told to expect {percent(lesson.result.model.class_prior_[-1])} virginica, it hands virginica more "
                f"ground and makes {counted(len(lesson.result.wrong), 'error')}. Drag the prior back."
            ),
            {"features": PETALS, "boost": 200.0},
        ),
        Experiment(
            "A lucky split",
            lambda lesson: (
                f"This seed scores {percent(lesson.result.accuracy)}, with the very same method. Trust the mean."
            ),
            {"seed": 0, "picture": "splits"},
        ),
    )

    @computed
    def setup(self) -> study.Setup:
        features = [LABELS[name] for name in self.features]
        return study.Setup(features, self.test_share, self.seed, self.standardise, self.boost)

    @computed
    def result(self) -> study.Study:
        return study.run(self.setup)

    def question(self) -> Markup:
        given = "all four measurements" if self.features == NAMES else in_words(self.setup.features)
        return Markup(
            "Of {} irises, <b>{}</b> are held out for a test. From the rest, naive Bayes learns one bell curve for "
            "each species and measurement. Given <b>{}</b>, how many of the held-out flowers will it name correctly?"
        ).format(len(everyone()), TEST_SHARE.display(self.test_share), given)

    def panel(self) -> Markup:
        return self.show("features", "test_share", "seed", "boost", "standardise")

    def answer(self) -> Answer:
        result = self.result
        scored, priors = result.confusion, result.model.class_prior_.tolist()
        remark = join(
            bold(f"{scored.right} of {scored.total}"),
            f" held-out flowers named correctly, after training on {len(result.training)}. Priors: ",
            ", ".join(f"{name} {percent(prior)}" for name, prior in zip(SPECIES, priors, strict=True)),
            ".",
        )
        return Answer("Accuracy", percent(result.accuracy), remark)

    @view("Regions")
    def regions(self) -> Markup:
        plane = study.run(replace(self.setup, features=[LABELS[self.across], LABELS[self.up]]))
        caption = "Large marks are held out; small ones were for training."
        if set(self.features) != {self.across, self.up}:
            caption += " Shading uses these two measurements alone; rings, all that were given."
        return join(charts.regions(self.result, plane), _beside(self.show("across", "up"), caption))

    @view("Errors")
    def errors(self) -> Markup:
        misses = self.result.misses
        links = (link(_described(miss), "iris", self.link_to(miss)) for miss in misses)
        lead = "Open a wrongly named flower, to see why:" if misses else "No flower was named wrongly."
        return join(confusion_matrix(self.result.confusion), tag("div", tag("small", lead), links, class_="bl-misses"))

    @view(f"{study.SPLITS} splits")
    def splits(self) -> Markup:
        spread = study.over_many_splits(self.setup)
        caption = (
            f"With seeds 0 to {study.SPLITS - 1}, accuracy runs from {percent(min(spread.accuracies))} to "
            f"{percent(max(spread.accuracies))}, with a mean of {percent(spread.mean)}. One split can be lucky."
        )
        return _captioned(charts.spread(spread, self.result), caption)

    @view("Bell-shaped?")
    def bells(self) -> Chart:
        return charts.histograms(study.run(replace(self.setup, features=MEASUREMENTS, standardise=False)))

    @view("Independent?")
    def independence(self) -> Markup:
        correlations = assumptions.correlations()
        caption = (
            "Correlations within each species: 0 is unrelated, 1 is in lockstep. Naive Bayes assumes 0, but they "
            f"reach {correlations.max():.2f}, so it counts some evidence twice."
        )
        return _captioned(charts.correlations(correlations), caption)

    @view("Counted twice")
    def twice(self) -> Markup:
        runs = [assumptions.repeated(self.setup, LABELS[self.across], copies) for copies in COPIES]
        once, twice = (run.study for run in runs[:2])
        before, after = percent(once.accuracy), percent(twice.accuracy)
        caption = (
            f"Give it {LABELS[self.across]} alone, then add a copy, which says nothing new. Average confidence goes "
            f"from {percent(once.confidence)} to {percent(twice.confidence)}, while accuracy "
            + (f"stays at {before}." if before == after else f"goes from {before} to {after}.")
        )
        return join(charts.repetitions(runs), _beside(self.show("across"), caption))

    @view("Rivals")
    def rivals(self) -> Markup:
        caption = "The other four are scikit-learn's. A flower or two either way is the luck of the split."
        if self.boost != 1:
            caption += " Only the first two use your prior."
        return _captioned(charts.rivals(study.rivals(self.result), len(self.result.tested)), caption)

    def link_to(self, miss: study.Miss) -> dict[str, str]:
        """The settings with which /iris gives this flower the same probabilities."""
        priors = None if self.boost == 1 else tuple(self.result.model.class_prior_.tolist())
        settings = {**settings_for(miss.flower), "priors": priors, "test_share": self.test_share, "seed": self.seed}
        return {name: text for name, _, text in Iris.edits(settings)} | {"picture": "reasons"}

    def argument(self) -> str:
        result = self.result
        priors = in_words([decimal(prior) for prior in result.model.class_prior_.tolist()])
        whole = ratio(Fraction(everyone().counts[0], len(everyone())))
        if self.boost != 1:
            priors = f"With virginica's weight multiplied by {number(self.boost)}, the priors are {priors}."
        elif len(set(result.training.counts)) > 1:
            priors = f"So the priors are {priors}, and not the whole set's {whole} each."
        else:
            priors = f"So the priors are {priors}."
        return (
            f"The {len(result.training)} training flowers are {census(result.training)}. {priors} "
            "Each held-out flower is named after "
            f"the species with the largest prior × likelihoods, which is right for **{result.confusion.right} of "
            f"{len(result.tested)}**."
        )

    def formula(self) -> str:
        scored = self.result.confusion
        return aligned(
            rf"P(s \mid x) &\propto P(s) \textstyle\prod_{{i=1}}^{{{len(self.features)}}} p(x_i \mid s)",
            r"p(x_i \mid s) &= \frac{1}{\sqrt{2 \pi \sigma^2}} \, e^{-(x_i - \mu)^2 / 2 \sigma^2}",
            rf"\text{{accuracy}} &= {tex(f'{scored.right}/{scored.total}')} = {tex(decimal(scored.accuracy))}",
        )

    def details(self) -> Iterator[Block]:
        yield (
            "Here $s$ is a species, $x_i$ a measurement, and $\\propto$ reads “in proportion to”. The formula assumes "
            "two things. Within a species, each measurement follows a bell curve, or **Gaussian**, with its own "
            "**mean** $\\mu$ and **variance** $\\sigma^2$. And the measurements are **independent**, so that their "
            "likelihoods multiply: that is the **naive** part. Neither is quite true of irises, which does more harm "
            "to the probabilities than to the verdicts."
        )
        yield join(workings.learned(self.result), workings.steps(), workings.why_logarithms())

    def check(self) -> Check:
        result = self.result
        opinion = study.second_opinion(result)
        verdicts = (
            f"differs on {counted(opinion.disagreements, 'verdict')}"
            if opinion.disagreements
            else "agrees on every verdict"
        )
        cause = (
            "Where a species never varies, it uses a variance near 0 and we borrow one."
            if result.model.bells_.borrowed.any()
            else "It adds a sliver to every variance, and we do not."
        )
        remark = f"scikit-learn's GaussianNB, on the same flowers, {verdicts}. {cause}"
        answer = Answer("Largest difference in probability", number(opinion.largest_difference, digits=2), remark)
        return Check(self.run_again("Another split"), answer, charts.agreement(result, opinion))

    def quiz(self) -> Quiz:
        scored = self.result.confusion
        prompt = f"How many of the {scored.total} held-out flowers will it name correctly?"
        return Quiz(prompt, scored.right, study.mistakes(self.result), span=(0, scored.total))

    def code(self) -> str:
        options = f"test_share={self.test_share}, seed={self.seed}, standardise={self.standardise}, boost={self.boost}"
        return f"""
from bayes_core.iris import study

features = {list(self.setup.features)}
result = study.run(study.Setup(features, {options}))
print(result.accuracy, result.confusion.counts.tolist())

model = result.model  # a bayes_core.naive_bayes.NaiveBayes: fit, predict, predict_proba, explain
print(model.class_prior_, model.bells_.means, model.bells_.variances, sep="\\n")
"""


def _described(miss: study.Miss) -> str:
    sizes = ", ".join(number(size) for size in miss.flower if size is not None)
    return f"{miss.species} called {miss.called} ({sizes})"


def _captioned(chart: Chart, caption: str) -> Markup:
    return join(chart, tag("small", caption))


def _beside(menus: Markup, caption: str) -> Markup:
    return tag("div", menus, tag("small", caption), class_="bl-axes")
