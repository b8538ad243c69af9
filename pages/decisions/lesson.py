"""A bank decides on a loan: first by a plain threshold, then by what each mistake costs."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from bayes_core import decision, loans
from bayes_core.charts import Chart
from bayes_core.charts import loans as charts
from bayes_core.checks import Number
from bayes_core.formats import aligned, counted, number, percent, tex
from bayes_core.guessing import Quiz
from bayes_core.rule import Update
from bayes_core.typed import exact
from pages.decisions import words
from pages.decisions.costs import Cost, costs_or_earns
from pages.shared.controls import Choice, Toggle
from pages.shared.lesson import Answer, Check, Experiment, SeededLesson, trials_slider, view
from pages.shared.markup import Markup, bold, join, table, tag
from pages.shared.page import Block, computed
from pages.shared.sliders import Probability, Slider, linear

RULES = {"threshold": "Threshold", "costs": "Costs", "referral": "With referral"}
COSTS = (*linear(0, 2, 0.1), *linear(2.25, 10, 0.25), *linear(11, 20))
# The control behind each cell of the table of losses.
CELLS = (("good_loan", "bad_loan"), ("lost_customer", "good_refusal"), ("referral", "referral"))
ONE_PER_MISTAKE = [[0, 1], [1, 0]]


class Decisions(SeededLesson):
    rule = Choice("Decide by", "threshold", RULES)
    given = Toggle("Set the chance directly", False)
    income = Slider("Income, thousands", 52, linear(0, charts.MOST.income))
    assets = Slider("Assets, thousands", 108, linear(0, charts.MOST.assets, 2))
    share = Probability("Applicants who repay", 0.8)
    repays = Probability("Chance of repaying", 0.75)
    threshold = Probability("Lend above", 0.5)
    bad_loan = Cost("Cost of a bad loan", 5, COSTS)
    lost_customer = Cost("Cost of a lost customer", 1, COSTS)
    referral = Cost("Cost of a referral", 0.5, COSTS)
    good_loan = Cost("Cost of a good loan", 0, COSTS)
    good_refusal = Cost("Cost of a right refusal", 0, COSTS)
    reading = Choice("Read as", "loss", {"loss": "Losses", "gain": "Gains"})
    trials = trials_slider("Applicants simulated", 10_000)

    experiments = (
        Experiment(
            "Likely, yet refused",
            lambda lesson: (
                f"The customer repays with a chance of {percent(lesson.posterior[0])}, but with these costs the bank "
                f"should {words.policy(lesson.zones)}."
            ),
            {"rule": "costs", "picture": "lines"},
        ),
        Experiment(
            "Ask a person",
            lambda lesson: (
                f"When either mistake costs {number(lesson.bad_loan)} and a referral {number(lesson.referral)}, "
                f"the bank should {words.policy(lesson.zones)}."
            ),
            {"rule": "referral", "bad_loan": 10, "lost_customer": 10, "referral": 3, "income": 45, "picture": "lines"},
        ),
        Experiment(
            "On the line",
            lambda lesson: (
                f"At exactly {charts.with_fraction(lesson.posterior[0])}, neither action is better than the other."
            ),
            {"rule": "costs", "given": True, "repays": 5 / 6, "picture": "lines"},
        ),
        Experiment(
            "Count the profit instead",
            lambda lesson: (
                f"Let a good loan earn {number(-lesson.good_loan)} and a refusal cost nothing. Only differences "
                f"between actions matter, so the rule is still to {words.policy(lesson.zones)}."
            ),
            {"rule": "costs", "good_loan": -1, "lost_customer": 0, "reading": "gain", "picture": "costs"},
        ),
    )

    @property
    def by_costs(self) -> bool:
        return self.rule != "threshold"

    @property
    def cells(self) -> tuple[tuple[str, str], ...]:
        return CELLS if self.rule == "referral" else CELLS[: loans.REFER]

    @computed
    def assessment(self) -> Update:
        return loans.assess(self.income, self.assets, self.share)

    @computed
    def posterior(self) -> tuple[Number, ...]:
        return decision.two_truths(exact(self.repays)) if self.given else self.assessment.posterior

    @computed
    def loss(self) -> list[list[Number]]:
        if not self.by_costs:
            return loans.losses_behind(exact(self.threshold))
        return [[exact(getattr(self, name)) for name in row] for row in self.cells]

    @computed
    def zones(self) -> tuple[decision.Zone, ...]:
        return decision.policy(self.loss)

    @computed
    def choice(self) -> decision.Decision:
        return decision.decide(self.posterior, self.loss)

    def question(self) -> Markup:
        shown = Decisions.share.display
        if self.given:
            customer = join("A bank's customer will repay a loan with a chance of ", bold(shown(self.repays)), ". ")
        else:
            customer = Markup(
                "At an invented bank, <b>{}</b> of applicants repay. This one earns <b>{}</b> thousand and owns "
                "<b>{}</b> thousand. "
            ).format(shown(self.share), number(self.income), number(self.assets))
        if not self.by_costs:
            rule = join("The bank lends if the chance of being repaid is above ", bold(shown(self.threshold)))
            return join(customer, rule, ", and refuses if it is below. Does this customer get the loan?")
        stakes = [
            ("Lending to someone who defaults ", self.bad_loan, True),
            ("refusing someone who would repay ", self.lost_customer, True),
            ("a repaid loan ", self.good_loan, self.good_loan),
            ("refusing a defaulter ", self.good_refusal, self.good_refusal),
            ("referring the case to a person ", self.referral, self.rule == "referral"),
        ]
        *most, last = (join(event, bold(costs_or_earns(cost))) for event, cost, matters in stakes if matters)
        return join(customer, Markup(", ").join(most), ", and ", last, ". What should the bank do?")

    def panel(self) -> Markup:
        customer = ["repays"] if self.given else ["income", "assets", "share"]
        stakes = ["bad_loan", "lost_customer"] if self.by_costs else ["threshold"]
        referral = ["referral"] if self.rule == "referral" else []
        return self.show("rule", *stakes, *referral, *customer, "given")

    def answer(self) -> Answer:
        chance = join("The chance of repaying is ", bold(percent(self.posterior[0])))
        if not self.by_costs:
            onwards = self.button_to_set("Count the costs", {"rule": "costs"})
            remark = join(chance, f". But is {percent(self.threshold)} the right threshold? ", onwards)
            return Answer("By the threshold", words.verdict(self.choice), remark)
        idle = self.rule == "referral" and all(loans.REFER not in zone.best for zone in self.zones)
        end = "; referring never does better." if idle else "."
        remark = join(chance, ". With these costs, ", bold(words.policy(self.zones)), end)
        return Answer("Best action", words.verdict(self.choice), remark)

    def offered_views(self) -> Mapping[str, str]:
        if self.given and not self.by_costs:
            return {"bars": "Against the threshold"}
        hidden = ("map", "bars") if self.given else () if self.by_costs else ("lines", "costs")
        return {name: label for name, label in self.views.items() if name not in hidden}

    @view("Map")
    def map(self) -> Chart:
        return charts.region_map(self.zones, self.share, loans.Figures(self.income, self.assets), self.posterior[0])

    @view("Prior × likelihood")
    def bars(self) -> Chart:
        return charts.belief_bars(self.zones, self.posterior, None if self.given else self.assessment)

    @view("Expected loss")
    def lines(self) -> Chart:
        gains = self.reading == "gain"
        return charts.expected_losses(self.loss, self.zones, self.posterior[0], self.choice, gains=gains)

    @view("Table of costs")
    def costs(self) -> Markup:
        header = [
            Decisions.reading.segments(self.reading, self),
            *(
                join(truth.capitalize(), tag("small", percent(p)))
                for truth, p in zip(loans.TRUTHS, self.posterior, strict=True)
            ),
            f"Expected {self.reading}",
        ]
        expected = self.choice.gains if self.reading == "gain" else self.choice.risks
        rows = (
            [
                loans.ACTIONS[action].capitalize(),
                *(self._cell(name, action, truth) for truth, name in enumerate(names)),
                self._expected(action, expected[action]),
            ]
            for action, names in enumerate(self.cells)
        )
        complaints = [self.complaint(name) for name in ("good_loan", "good_refusal")]
        editor = tag("div", table("Table of costs", header, rows), complaints, class_="bl-costs")
        return join(editor, charts.belief_bars(self.zones, self.posterior))

    def _cell(self, name: str, action: int, truth: int) -> Markup:
        control: Cost = getattr(Decisions, name)
        label = f"{loans.ACTIONS[action].capitalize()}, and the customer {loans.TRUTHS[truth]}"
        return control.cell(getattr(self, name), self.reading, label)

    def _expected(self, action: int, value: Number) -> Markup:
        if action not in self.choice.best:
            return join(number(value))
        return tag("b", "tied best: " if self.choice.tied else "best: ", number(value), class_="bl-posterior")

    def argument(self) -> str:
        if self.by_costs:
            return words.count_losses(self.posterior, self.choice)
        belief = "" if self.given else words.count_lookalikes(self.assessment) + " "
        return belief + (
            "The bank lends if the chance is above a **threshold**. A threshold of 50% makes the fewest mistakes, but "
            "is best only if both mistakes cost the same."
        )

    def formula(self) -> str:
        if self.by_costs:
            return words.risk_formula(self.posterior, self.loss, self.choice)
        if not self.given:
            return words.bayes_formula(self.assessment)
        sign = "=" if self.choice.tied else ">" if self.choice.action == loans.LEND else "<"
        return aligned(rf"P(\text{{repays}}) &= {tex(percent(self.repays))} {sign} {tex(percent(self.threshold))}")

    def details(self) -> Iterator[Block]:
        if self.by_costs:
            yield words.EXPECTED_LOSS + f" {words.REFERRAL}" * (self.rule == "referral")
        if not self.given:
            yield f"{words.TERMS}\n\n{words.MODEL}"

    def check(self) -> Check:
        loss = self.loss if self.by_costs else ONE_PER_MISTAKE
        zones = self.zones if self.by_costs else decision.policy(loss)
        trial = loans.simulate(loss, self.share, trials=self.trials, seed=self.seed)
        quantity = "Loss per applicant" if self.by_costs else "Mistakes per applicant"
        remark = (
            f"{counted(self.trials, 'invented applicant')}, under the rule with the "
            f"{'least loss' if self.by_costs else 'fewest mistakes'}: {words.policy(zones)}. The result is "
            f"{'within' if trial.agrees else 'this time outside'} ±{number(trial.margin, 2)} of the exact "
            f"{number(trial.exact)}, the margin that chance allows 19 times in 20."
        )
        return Check(
            join(self.show("trials"), self.given and self.show("share"), self.run_again()),
            Answer(quantity, number(trial.simulated), remark),
            charts.by_threshold(trial, zones, quantity),
        )

    def quiz(self) -> Quiz | None:
        if self.by_costs:
            threshold: Fraction = self.zones[-1].low
            if len(self.zones) == 1 or self.zones[-1].best != (loans.LEND,):
                return None
            prompt = "How likely must repayment be before the bank should lend?"
            return Quiz(prompt, threshold, loans.threshold_mistakes(self.loss, threshold))
        if self.given:
            return None
        prompt = (
            f"Figures like these are {number(loans.likelihood_ratio(self.assessment), 2)} times as common among those "
            "who repay as among those who do not. How likely is this customer to repay?"
        )
        return Quiz(prompt, self.posterior[0], loans.chance_mistakes(self.assessment))

    def code(self) -> str:
        if self.given:
            posterior = f"decision.two_truths({self.repays})"
        else:
            posterior = f"loans.assess(income={self.income}, assets={self.assets}, share={self.share}).posterior"
        if self.by_costs:
            loss = f"{[[getattr(self, name) for name in row] for row in self.cells]}  # rows: actions; columns: truths"
        else:
            loss = f"loans.losses_behind({self.threshold})"
        return f"""
from bayes_core import decision, loans

posterior = {posterior}
loss = {loss}
choice = decision.decide(posterior, loss)
print(posterior[0], [loans.ACTIONS[action] for action in choice.best]{", choice.risks" * self.by_costs})
print([str(zone.low) for zone in decision.policy(loss)[1:]])  # the thresholds
"""
