"""The stage of /iris."""

from collections.abc import Iterator

from bayes_core import iris
from bayes_core.charts import Chart
from bayes_core.charts import iris as charts
from bayes_core.charts.likelihoods import likelihoods
from bayes_core.charts.naive_bayes import confusion_matrix, posteriors, tally
from bayes_core.checks import BayesError
from bayes_core.formats import decimal, in_words, percent
from bayes_core.guessing import Quiz
from bayes_core.iris import flowers, naming
from bayes_core.naive_bayes import Explanation
from bayes_core.naive_bayes.classifier import class_shares
from pages.iris import why
from pages.iris.controls import NAMES, SEED, TEST_SHARE, Priors, Size
from pages.shared.controls import Toggle
from pages.shared.lesson import Answer, Check, Experiment, Lesson, view
from pages.shared.markup import Markup, bold, join, link, tag, text_box
from pages.shared.page import Block, Settings, action, computed
from pages.shared.sliders import linear

ASKED_ABOUT = iris.SPECIES.index("versicolor")


def settings_for(flower: iris.Flower) -> dict[str, float | None]:
    return dict(zip(NAMES, flower, strict=True))


class Iris(Lesson):
    sepal_length = Size("Sepal length", 5.8, linear(4, 8, 0.1))
    sepal_width = Size("Sepal width", 2.7, linear(2, 4.5, 0.1))
    petal_length = Size("Petal length", 4.1, linear(1, 7, 0.1))
    petal_width = Size("Petal width", 1.0, linear(0.1, 2.5, 0.1))
    priors = Priors("Priors", None)
    train_on_all = Toggle("Train on all 150 flowers", False)
    # These two come only in a link, so that a flower from the naive Bayes lesson meets the same classifier here.
    test_share = TEST_SHARE
    seed = SEED

    experiments = (
        Experiment(
            "A close call",
            lambda lesson: (
                f"The measurements pull both ways: {lesson.chance_of('versicolor')} against "
                f"{lesson.chance_of('virginica')}."
            ),
            {**settings_for((6.0, 2.9, 4.9, 1.6)), "picture": "reasons"},
        ),
        Experiment(
            "Picked where virginica is common",
            lambda lesson: f"The same close call with other priors gets another name: {lesson.chance_of('virginica')}.",
            {**settings_for((6.0, 2.9, 4.9, 1.6)), "priors": (0.05, 0.05, 0.9), "picture": "reasons"},
        ),
        Experiment(
            "Only a petal's length",
            lambda lesson: (
                f"Blanks are left out. Where two curves cross, it is nearly a toss-up: {lesson.chance_of('virginica')}."
            ),
            {**settings_for((None, None, 4.9, None)), "picture": "curves"},
        ),
        Experiment(
            "The wrong ruler",
            "Plain naive Bayes names a species even for a flower measured in millimetres, and is all but certain.",
            settings_for((58.0, 27.0, 41.0, 10.0)),
        ),
    )

    @property
    def flower(self) -> iris.Flower:
        return [getattr(self, name) for name in NAMES]

    @computed
    def found(self) -> iris.Identification:
        return iris.identify(
            self.flower, self.priors, train_on_all=self.train_on_all, test_share=self.test_share, seed=self.seed
        )

    @property
    def explanation(self) -> Explanation:
        if self.found.doubt:
            raise BayesError("There is no verdict to explain. The bell curves show which measurements do not fit.")
        return self.found.explanation

    @property
    def shares(self) -> list[float]:
        try:
            return [float(share) for share in class_shares(self.found.training.species)]
        except BayesError:  # The answer says why; the panel must still be drawn.
            return naming.scaled(flowers.everyone().counts)

    @property
    def other_split(self) -> Settings:
        split = {"test_share": self.test_share, "seed": self.seed}
        return {name: value for name, value in split.items() if value != self.controls[name].default}

    def chance_of(self, species: str) -> str:
        return f"{percent(self.explanation.posterior[iris.SPECIES.index(species)])} {species}"

    @action
    def paste(self, text: str) -> Settings:
        self.memory["pasted"] = text[: flowers.LONGEST_ROW]  # shown again if it is refused, to be corrected
        return settings_for(iris.read_flower(text)) if text.strip() else {}

    @action
    def convert(self, _: str) -> Settings:
        doubt = self.found.doubt
        return settings_for(doubt.converted) if doubt and doubt.converted else {}

    @action
    def pick_real(self, _: str) -> Settings:
        tested = self.found.tested
        turn = self.memory["picked"] = (self.memory.get("picked", -1) + 1) % len(tested)
        return settings_for(tested.sizes[turn].tolist())

    def question(self) -> Markup:
        return Markup(
            "An iris has three large <b>sepals</b> and three smaller <b>petals</b>. Measure one of each, and type or "
            "paste the sizes; leave out any that you lack. Is it <b>setosa</b>, <b>versicolor</b> or "
            "<b>virginica</b>, and how sure can you be?"
        )

    def panel(self) -> Markup:
        box = text_box(
            "paste",
            value=self.memory.get("pasted") if "paste" in self.complaints else None,
            placeholder="Or paste: 5.1, 3.5, 1.4, 0.2",
            aria_label="Paste a row of four measurements",
        )
        form = tag("form", box, tag("button", "Name it", class_="bl-button"), class_="bl-paste")
        usual = {"test_share": TEST_SHARE.default, "seed": SEED.default}
        split = (
            bool(self.other_split)
            and not self.train_on_all
            and tag(
                "div",
                tag("small", f"Seed {self.seed}, {TEST_SHARE.display(self.test_share)} held out"),
                self.button_to_set("Usual split", usual),
                class_="bl-row",
            )
        )
        pasting = tag("div", form, self.complaint("paste"), class_="bl-control")
        return join(self.show(*NAMES), pasting, self.show("priors", "train_on_all"), split)

    def answer(self) -> Answer:
        found = self.found
        if doubt := found.doubt:
            convert = doubt.unit and self.button_to_call("Convert to cm", self.convert, class_="bl-button bl-primary")
            return Answer("Species", "No verdict", join(doubt.reason, " ", convert))
        explanation = found.explanation
        chances = [f"{iris.SPECIES[place]} {decimal(explanation.posterior[place])}" for place in explanation.ranking]
        first, second, third = (tag("span", chance, class_="bl-unbroken") for chance in chances)
        remark = join(bold(first), ", ", second, ", ", third, ". ", tag("span", self.aside(), class_="bl-aside"))
        if not explanation.counted:
            return Answer("Species", "Only the priors", remark)
        if len(found.verdict) > 1:
            return Answer(in_words(found.verdict), "A tie", remark)
        return Answer(f"Most likely, at {percent(max(explanation.posterior))}", found.verdict[0], remark)

    def aside(self) -> str:
        explanation = self.found.explanation
        if twin := self.found.twin:
            where = "in the training set" if twin.in_training else "real, and was held out from training"
            return f"This very flower is {where}: it is a {twin.species}."
        if not explanation.counted:
            return "With nothing measured, the posterior is the prior."
        return " ".join(explanation.notes)

    @view("Side by side")
    def drawn(self) -> Chart:
        return charts.side_by_side(self.found)

    @view("Bell curves")
    def curves(self) -> Chart:
        return likelihoods(self.found.explanation)

    @view("How it adds up")
    def reasons(self) -> Chart:
        return tally(self.explanation)

    @view("Before and after")
    def beliefs(self) -> Chart:
        return posteriors(self.explanation)

    @view("Among real flowers")
    def among(self) -> Chart:
        return charts.among_the_real(self.flower)

    def argument(self) -> str:
        return why.argument(self.found)

    def formula(self) -> str:
        return why.formula(self.found)

    def details(self) -> Iterator[Block]:
        return why.details(self.found, own_priors=self.priors is not None)

    def check(self) -> Check:
        result = naming.trial(self.found)
        given = [clue.column for clue in self.found.explanation.counted]
        seen = "all four measurements" if len(given) == len(NAMES) else f"only {in_words(given) or 'the priors'}"
        which = (
            "flowers that it was trained on, which is an easy test"
            if self.train_on_all
            else "real flowers that were held out from training"
        )
        controls = join(
            self.button_to_call("Try one of these flowers", self.pick_real, data_to_top=True),
            link("How the classifier learns, and where it fails", "naive-bayes"),
        )
        remark = f"Given {seen}, it gives the right name to {result.right} of the {result.total} {which}."
        return Check(controls, Answer("Named correctly", percent(result.accuracy), remark), confusion_matrix(result))

    def quiz(self) -> Quiz | None:
        if self.found.doubt:
            return None
        # Always about the same species, or the question would give the verdict away.
        return Quiz(
            f"How likely is it that {why.described(self.flower)} is a {iris.SPECIES[ASKED_ABOUT]}?",
            self.explanation.posterior[ASKED_ABOUT],
            naming.mistakes(self.explanation, ASKED_ABOUT),
        )

    def code(self) -> str:
        options = {"priors": self.priors, **({"train_on_all": True} if self.train_on_all else self.other_split)}
        arguments = "".join(f", {name}={value}" for name, value in options.items() if value is not None)
        shown = "found.doubt.reason" if self.found.doubt else "found.verdict, found.explanation.posterior"
        return f"""
from bayes_core import iris

found = iris.identify({self.flower}{arguments})
print({shown})
for clue in found.explanation.counted:
    print(clue.column, clue.log_likelihood)
"""
