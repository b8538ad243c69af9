"""The controls and views of the lesson. What it says comes from the story that is chosen."""

from collections.abc import Iterator, Mapping

from bayes_core.charts import Chart
from bayes_core.charts import estimation as charts
from bayes_core.estimation import FLAT
from bayes_core.formats import count, percent
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.estimation.coin import CoinStory
from pages.estimation.controls import NearTheData, Spread
from pages.estimation.normal import MOST_DRAWN, NormalStory
from pages.shared.controls import Choice, Text, Toggle
from pages.shared.lesson import Answer, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.markup import Markup, join
from pages.shared.page import Block, Settings, action, computed
from pages.shared.sliders import Count, Slider, linear, logarithmic

SMALLEST, LARGEST, MOST_COUNTED = 1e-6, 1e9, 1_000_000
PRETEND_TOSSES = logarithmic(0.1, 100)


class Estimation(SimulatedLesson):
    model = Choice("Estimate", "normal", {"normal": "A normal mean", "coin": "A coin"})
    source = Choice("Data", "drawn", {"drawn": "Drawn", "pasted": "Pasted", "summary": "Summary"})
    prior_mean = NearTheData("Prior mean μ₀", 0, (-LARGEST, LARGEST))
    prior_sd = Spread("Prior spread σ₀", 2, (*logarithmic(0.1, 50), FLAT), low=SMALLEST)
    sigma = Slider("Noise σ", 4, logarithmic(0.1, 20), low=SMALLEST, high=LARGEST)
    n = Count(
        "Sample size N",
        6,
        (0, *logarithmic(1, MOST_DRAWN)),
        high=lambda lesson: MOST_COUNTED if lesson.source == "summary" else MOST_DRAWN,
    )
    sample_mean = Slider("Sample mean", 5, linear(-10, 10, 0.1), low=-LARGEST, high=LARGEST)
    values = Text("Your values", "4.1 7.9 2.5 9.0 5.2", longest=4000, lines=2, placeholder="4.1 7.9 2.5")
    data_seed = Count("Seed of the drawn data", 1, (0, MOST_COUNTED))
    truth = Toggle("Show the true mean", False)
    alpha = Slider("Prior α", 3, PRETEND_TOSSES, low=0.01, high=MOST_COUNTED, hint="pretend heads")
    beta = Slider("Prior β", 13, PRETEND_TOSSES, low=0.01, high=MOST_COUNTED, hint="pretend tails")
    tosses = Count("Tosses", 10, linear(0, 100), high=MOST_COUNTED)
    heads = Count("Heads", 5, (*linear(0, 100), *logarithmic(100, MOST_COUNTED)), high=lambda lesson: lesson.tosses)
    trials = trials_slider("Trials", 10_000)

    experiments = (
        Experiment(
            "A flat prior",
            "With no value favoured, the posterior has the likelihood's shape, and MAP is maximum likelihood.",
            {"prior_sd": FLAT},
        ),
        Experiment(
            "Data win in the end",
            lambda lesson: (
                f"This prior is confident and wrong. After {count(lesson.n)} measurements it is down to "
                f"{percent(lesson.normal.estimate.prior_share)} of the weight."
            ),
            {"prior_mean": -5, "prior_sd": 1, "n": 500, "truth": True, "picture": "growth"},
        ),
        Experiment(
            "Three different answers",
            lambda lesson: "This coin's posterior is lopsided, so its peak, {}, is not its mean, {}.".format(
                *map(lesson.story.write, (lesson.story.estimate.map, lesson.story.estimate.mean))
            ),
            {"model": "coin"},
        ),
        Experiment(
            "Never seen a head",
            lambda lesson: (
                f"After {lesson.tosses} tails, maximum likelihood and MAP both call heads impossible. "
                f"The posterior mean, {lesson.story.write(lesson.story.estimate.mean)}, does not."
            ),
            {"model": "coin", "alpha": 1, "beta": 1, "tosses": 3, "heads": 0},
        ),
    )

    @computed
    def normal(self) -> NormalStory:
        return NormalStory(self)

    @computed
    def story(self) -> NormalStory | CoinStory:
        return CoinStory(self) if self.model == "coin" else self.normal

    @action
    def draw_anew(self, _: str) -> Settings:
        """The data have a seed of their own, so that running the check again does not change the question."""
        return {"data_seed": self.data_seed % MOST_COUNTED + 1, "truth": False}

    def question(self) -> Markup:
        return self.story.question()

    def panel(self) -> Markup:
        return join(self.show("model"), self.story.panel())

    def answer(self) -> Answer:
        return self.story.answer()

    def offered_views(self) -> Mapping[str, str]:
        return {name: label for name, label in self.views.items() if name != "weights" or self.model == "normal"}

    @view("Three estimates")
    def curves(self) -> Chart:
        return self.story.curves(self.story.span)

    @view("Close-up")
    def close(self) -> Chart:
        return self.story.curves(charts.span_of_posterior(self.story.estimate))

    @view("The weights")
    def weights(self) -> Chart:
        return charts.balance(self.normal.estimate)

    @view("As the sample grows")
    def growth(self) -> Chart:
        return self.story.growth()

    def argument(self) -> str:
        return self.story.argument()

    def formula(self) -> str:
        return self.story.formula()

    def details(self) -> Iterator[Block]:
        terms = (
            "The **maximum-likelihood** (ML) estimate is the value under which the data are likeliest: the "
            "likelihood's peak. **MAP**, for maximum a posteriori, is the peak of the posterior, which is prior × "
            "likelihood. The **posterior mean** is the posterior's average. The picture scales each curve to the same "
            "height, and draws a flat one lower."
        )
        yield "\n\n".join([terms, *self.story.details()])

    def simulate(self) -> Simulation:
        return self.story.simulate(self.trials, self.seed)

    def counted(self) -> str:
        return self.story.counted

    def hit(self) -> str:
        return self.story.hit

    def quiz(self) -> Quiz | None:
        return self.story.quiz()

    def code(self) -> str:
        return self.story.code()
