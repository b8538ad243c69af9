"""The lesson: one rule's measures, and the search for all rules, on our baskets or the visitor's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from bayes_core import association, files
from bayes_core.charts import Chart
from bayes_core.charts import baskets as charts
from bayes_core.checks import BayesError
from bayes_core.formats import aligned, count, counted, number, percent, tex
from bayes_core.guessing import Quiz
from pages.baskets.items import Items, Side, grocery_suggestions
from pages.baskets.own import OwnBaskets, OwnItems
from pages.baskets.rule_table import ORDERS, as_csv, rule_table, search_shared
from pages.shared.controls import Choice
from pages.shared.corrections import AUTOMATIC, Correction, sheets
from pages.shared.lesson import Answer, Check, Experiment, SeededLesson, view
from pages.shared.markup import Markup, bold, join, menu, tag
from pages.shared.page import Block, Settings, computed
from pages.shared.sliders import Count, Probability, linear, logarithmic
from pages.shared.uploads import Upload

_SEARCH_VIEWS = ("scatter", "table")
_X, _Y = "X: if a basket holds", "Y: does it also hold"


class _Support(Probability):
    """The groceries' thumb stops at 0.5%: below it, most sizes of rule are refused. The box takes anything."""

    def reachable(self, page: "Baskets") -> Sequence[float]:
        return [stop for stop in super().reachable(page) if page.is_own or stop >= 0.005]


class Baskets(SeededLesson):
    source = Choice("Baskets", "groceries", {"groceries": "Groceries", "own": "Your file"})
    x = Items(_X, ("dry noodles/pasta",), lambda _: association.groceries())
    y = Items(_Y, ("pasta sauce",), lambda _: association.groceries())
    file = Upload(
        "Your baskets",
        OwnBaskets,
        hint="A basket per line, a row per item sold, or a column per item.",
        example="tea, milk\ntea, lemon, honey\ncoffee, milk",
    )
    layout = Correction("Layout", "", AUTOMATIC | dict(files.LAYOUTS))
    sheet = Correction("Sheet", "", lambda lesson: sheets(lesson.file, lesson.read_own))
    # The names in a visitor's own file stay out of the link.
    own_x, own_y = OwnItems(_X, side=0), OwnItems(_Y, side=1)
    support = _Support("Minimum support", 0.02, logarithmic(0.001, 0.5), low=0, high=1)
    confidence = Probability("Minimum confidence", 0.3)
    size = Count("Most items in a rule", 3, linear(2, 8), high=30)
    order = Choice("Order", "lift", ORDERS)
    skipped = Count("Rules skipped", 0, (0, association.MOST_RULES), in_link=False)
    trials = Count("Shuffles", 1000, logarithmic(100, 100_000), live=False)

    experiments = (
        Experiment(
            "A rule that says nothing",
            lambda lesson: (
                f"{percent(lesson.rule.confidence)} of baskets with broccoli or cauliflower hold soft drinks. "
                f"But so do {percent(lesson.rule.base_rate)} of all baskets: the lift is {lesson.lift}."
            ),
            {"x": ("broccoli/cauliflower",), "y": ("soft drinks",)},
        ),
        Experiment(
            "Turn the rule round",
            lambda lesson: (
                f"Sauce → pasta has a confidence of {percent(lesson.rule.confidence)}, not "
                f"{percent(lesson.rule.reverse.confidence)}. The lift is {lesson.lift} both ways."
            ),
            {"x": ("pasta sauce",), "y": ("dry noodles/pasta",)},
        ),
        Experiment(
            "Items that keep apart",
            lambda lesson: f"Baskets with cigarettes hold milk less often than others do: a lift of {lesson.lift}.",
            {"x": ("cigarettes",), "y": ("fluid milk products",)},
        ),
        Experiment(
            "Find every rule",
            lambda lesson: f"{count(len(lesson.rules))} rules pass. Sort them by confidence, then by lift.",
            {"picture": "table", "support": 0.01},
        ),
    )

    @property
    def is_own(self) -> bool:
        return self.source == "own"

    def read_own(self) -> OwnBaskets:
        if self.file is None:
            raise BayesError("Upload or paste your baskets above.")
        return self.file.read(layout=self.layout or None, sheet=self.sheet or None)

    @property
    def own(self) -> OwnBaskets | None:
        with suppress(BayesError):  # `baskets` reports it.
            return self.read_own()
        return None

    @property
    def baskets(self) -> association.Baskets:
        return self.read_own().baskets if self.is_own else association.groceries()

    @property
    def sides(self) -> tuple[Side, Side]:
        return (self.own_x, self.own_y) if self.is_own else (self.x, self.y)

    @property
    def pickers(self) -> tuple[str, str]:
        return ("own_x", "own_y") if self.is_own else ("x", "y")

    @computed
    def rule(self) -> association.Rule:
        return association.measure(self.baskets, *self.sides)

    @property
    def lift(self) -> str:
        return charts.spell_lift(self.rule.lift)

    @computed
    def rules(self) -> association.Rules:
        search = self.own.search if self.is_own and self.own else partial(search_shared, self.baskets)
        rules = search(self.support, self.confidence, self.size)
        if isinstance(rules, str):
            raise BayesError(rules)
        return rules

    def choosing(self, x: Side, y: Side) -> Settings:
        return dict(zip(self.pickers, (x, y), strict=True))

    def inputs(self) -> Iterator[Block]:
        if not self.is_own:
            return
        yield from Baskets.file.blocks(self)
        if self.file:
            own, offered = self.own, Baskets.sheet.offered(self)
            reading = (
                menu("layout", Baskets.layout.offered(self), own.layout if own else self.layout, aria_label="Layout"),
                len(offered) > 1 and menu("sheet", offered, self.sheet, aria_label="Sheet"),
                own and tag("small", own.summary),
            )
            yield tag("div", reading, class_="bl-reading")

    def question(self) -> Markup:
        if self.is_own and self.own is None:
            return join("Which items go together in your own baskets?")
        x, y = (bold(charts.spell(side, 50) or name) for side, name in zip(self.sides, "XY", strict=True))
        which = (
            f"your {counted(len(self.baskets), 'basket')}"
            if self.is_own
            else f"{count(len(self.baskets))} real baskets"
        )
        return Markup(
            "You pick one of {0} and find {1} in it. How likely is it to hold {2} too? "
            "And is that any likelier than for just any basket?"
        ).format(which, x, y)

    def panel(self) -> Markup:
        source = Baskets.source.segments(self.source, self)
        if self.is_own and self.own is None:
            return source
        x, y = self.sides
        if self.picture in _SEARCH_VIEWS:
            more = self.show("support", "confidence", "size")
        else:
            more = self.button_to_set("Swap X and Y", self.choosing(y, x))
        if self.is_own and self.own:
            return join(source, self.show(*self.pickers), more, self.own.suggestions)
        credit = tag("small", f"Data: {association.GROCERIES_CREDIT}")
        return join(source, self.show(*self.pickers), more, credit, grocery_suggestions())

    def answer(self) -> Answer:
        rule = self.rule
        remark = join(
            f"{count(rule.with_both)} of the {counted(rule.with_x, 'basket')} with X ",
            "holds" if rule.with_both == 1 else "hold",
            " Y. The base rate P(Y) is ",
            tag("b", percent(rule.base_rate), class_="bl-prior"),
            ", so the ",
            bold(f"lift is {self.lift}"),
            ". The support P(X,\u00a0Y) is ",
            bold(percent(rule.support)),
            f": {count(rule.with_both)} of all {count(rule.baskets)}.",
        )
        return Answer("Confidence, P(Y | X)", percent(rule.confidence), remark)

    @view("This rule")
    def counts(self) -> Chart:
        return charts.zoom(self.rule)

    @view("Bought with X")
    def companions(self) -> Chart:
        if not (rules := association.companions(self.baskets, self.sides[0])):
            raise BayesError("Nothing else is ever in a basket with X.")
        return charts.companions(rules)

    @view("All rules: scatter")
    def scatter(self) -> Markup:
        remark = "Where several overlap, one is drawn." if len(self.rules) else "Lower either minimum."
        found = tag("small", f"{counted(len(self.rules), 'rule')} found. {remark}")
        return join(charts.scatter(self.rules, self.support, self.confidence, self.rule), found)

    @view("All rules: table")
    def table(self) -> Markup:
        return rule_table(self, self.rules, self.order, self.skipped, self.choosing)

    def argument(self) -> str:
        rule = self.rule
        return (
            f"X is in **{count(rule.with_x)}** of {counted(rule.baskets, 'basket')}, and Y is in "
            f"**{count(rule.with_y)}**, or {percent(rule.base_rate)}. If X told you nothing about Y, the same share of "
            f"the baskets with X would hold Y: about **{number(rule.expected, 3)}**. The real count is "
            f"**{count(rule.with_both)}**, which is {self.lift} times that."
        )

    def formula(self) -> str:
        rule = self.rule
        both, with_x, baskets = (tex(count(whole)) for whole in (rule.with_both, rule.with_x, rule.baskets))
        support, confidence, base = (tex(percent(share)) for share in (rule.support, rule.confidence, rule.base_rate))
        return aligned(
            rf"\text{{support}} &= P(X, Y) = \frac{{{both}}}{{{baskets}}} = {support}",
            rf"\text{{confidence}} &= P(Y \mid X) = \frac{{{both}}}{{{with_x}}} = {confidence}",
            rf"\text{{lift}} &= \frac{{P(Y \mid X)}}{{P(Y)}} = \frac{{{confidence}}}{{{base}}} = {tex(self.lift)}",
        )

    def download(self) -> Iterator[Block]:
        with suppress(BayesError):  # The picture says why there are no rules.
            if not len(self.rules):
                return
            label, make = f"Download {counted(len(self.rules), 'rule')} as CSV", partial(as_csv, self.rules, self.order)
            yield partial(st.download_button, label, make, "rules.csv", "text/csv", key="rules", on_click="ignore")

    def details(self) -> Iterator[Block]:
        if self.picture in _SEARCH_VIEWS:
            yield from self.download()
        yield (
            "A **rule** X → Y says that baskets with all the items X tend to hold all the items Y. Its **support** is "
            "how often both occur, its **confidence** how often it is right when it applies, and its **lift** how many "
            "times likelier X makes Y: 1 means not at all, and below 1, less likely. In Bayes' terms the base rate is "
            "the prior, the confidence is the posterior, and the lift is the factor between them."
        )
        yield (
            "Lift does not show that one item sells the other: large baskets hold more of everything. And a search "
            "through thousands of rules finds high lifts by chance, most of all where the support is low."
        )

    def check(self) -> Check:
        shuffles = association.shuffle(self.rule, trials=self.trials, seed=self.seed)
        extreme = count(shuffles.as_extreme) if shuffles.as_extreme else "none"
        remark = (
            f"Y was dealt to random baskets {count(self.trials)} times, and the lift was as "
            f"{'high' if self.rule.lift >= 1 else 'low'} as the real one in {extreme} of them. "
            + ("Chance could explain this rule." if shuffles.could_be_chance else "Chance alone would rarely do that.")
        )
        answer = Answer("Average lift by chance", number(shuffles.mean_lift, 3), remark)
        return Check(join(self.show("trials"), self.run_again("Shuffle again")), answer, charts.shuffled(shuffles))

    def quiz(self) -> Quiz:
        x, y = map(charts.spell, self.sides)
        return Quiz(f"What share of baskets with {x} hold {y}?", self.rule.confidence, association.mistakes(self.rule))

    def code(self) -> str:
        x, y = map(list, self.sides)
        source = 'files.read_baskets("your_file.csv").baskets' if self.is_own else "association.groceries()"
        return f"""
from bayes_core import association{", files" * self.is_own}

baskets = {source}
rule = association.measure(baskets, {x!r}, {y!r})
print(float(rule.support), float(rule.confidence), float(rule.lift))
print(association.mine(baskets, min_support={self.support}, min_confidence={self.confidence}, max_items={self.size}))
"""
