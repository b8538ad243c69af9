"""What the lesson says about a decision, in words and in formulas."""

from collections.abc import Sequence

from bayes_core import loans, rule
from bayes_core.charts.loans import with_fraction
from bayes_core.checks import Number
from bayes_core.decision import Decision, Losses, Zone, crossing
from bayes_core.formats import aligned, count, decimal, number, percent, ratio, tex

DOING = ("lending", "refusing", "referring")

MODEL = (
    "**The customers are invented.** Income and assets, in thousands, follow independent bell curves. These are "
    f"centred on {loans.MEANS[0].income} and {loans.MEANS[0].assets} for those who repay, and on "
    f"{loans.MEANS[1].income} and {loans.MEANS[1].assets} for those who **default**, or fail to repay. The map's rings "
    f"show the usual distance from a centre, or **standard deviation**: {loans.SPREAD.income} for income and "
    f"{loans.SPREAD.assets} for assets."
)
TERMS = (
    "The **prior** is the share of all applicants who repay. The **likelihood** is how common this customer's figures "
    "are in each group. The **posterior** is the chance that this customer repays, given those figures."
)
EXPECTED_LOSS = (
    "An action's **expected loss**, or risk, is each possible loss times its chance, added up. In the picture of it, "
    "each action is a line and the lowest is best. The right **threshold** is where the lowest lines cross. A gain is "
    "a loss with its sign changed, so the least loss and the most gain pick the same action."
)
REFERRAL = "To **refer** is to hand the case to a person. Here that has the same cost whatever the truth."


def verdict(decision: Decision) -> str:
    return ("A tie: " + either(decision.best)) if decision.tied else either(decision.best).capitalize()


def either(actions: Sequence[int]) -> str:
    return " or ".join(loans.ACTIONS[action] for action in actions)


def policy(zones: Sequence[Zone]) -> str:
    if len(zones) == 1:
        return f"{either(zones[0].best)} whatever the chance"
    first, *middle, last = zones
    below, above = either(first.best), either(last.best)
    if middle:
        between = f"{either(middle[0].best)} between {percent(first.high)} and {percent(last.low)}"
        return f"{between}, {below} below and {above} above"
    return f"{above} above {with_fraction(last.low)}" + f" and {below} below" * (first.best != (loans.REFUSE,))


def count_lookalikes(assessment: rule.Update) -> str:
    people = loans.lookalikes(assessment)
    (repaying, defaulting), (good, bad) = map(count, people.groups), map(count, people.alike)
    return (
        f"Picture {count(people.total)} applicants: {repaying} who will repay and {defaulting} who will not. "
        f"About **{good}** of the first group and **{bad}** of the second have this income and these assets, to the "
        "nearest thousand. The customer is one of them, and so repays with a chance of "
        f"**{percent(assessment.posterior[0])}**."
    )


def count_losses(posterior: Sequence[Number], decision: Decision) -> str:
    good, bad = (percent(share).removesuffix("%") for share in posterior)
    totals = ", ".join(
        f"{doing} **{number(total)}**" for doing, total in zip(DOING, decision.totals(100), strict=False)
    )
    return (
        f"Picture 100 customers like this one. On average {good} will repay and {bad} default, and the bank cannot "
        f"tell which. If it treats them all alike, its losses are: {totals}. "
        + (
            "The least is shared, so it is a tie."
            if decision.tied
            else f"The least comes from {DOING[decision.action]}."
        )
    )


def bayes_formula(assessment: rule.Update) -> str:
    good, bad = (
        rf"{tex(decimal(prior))} \times {tex(decimal(likelihood))}"
        for prior, likelihood in zip(assessment.prior, assessment.likelihood, strict=True)
    )
    return aligned(
        r"& P(\text{repays} \mid \text{figures}) = \frac{\text{prior} \times \text{likelihood}}{P(\text{figures})}",
        rf"&= \frac{{{good}}}{{{good} + {bad}}}",
        rf"&= {tex(percent(assessment.posterior[0]))}",
    )


def risk_formula(posterior: Sequence[Number], loss: Losses, decision: Decision) -> str:
    lines = [
        rf"\text{{{action}}} &: "
        + " + ".join(rf"{_term(cost)} \times {tex(decimal(p))}" for cost, p in zip(row, posterior, strict=True))
        + f" = {tex(number(risk))}"
        for action, row, risk in zip(loans.ACTIONS, loss, decision.risks, strict=False)
    ]
    lines = [r"\text{risk} &= \textstyle\sum \text{loss} \times \text{posterior}", r" \\ ".join(lines)]
    if len(loss) == 2 and (threshold := crossing(*loss)):
        lend, refuse = (
            " + ".join(f"{_term(cost)}{p}" for cost, p in zip(row, (r"\,p", r"\,(1 - p)"), strict=True) if cost) or "0"
            for row in loss
        )
        lines.append(rf"\text{{equal if}} &\;\; {lend} = {refuse} \\ \text{{threshold }} p &= {tex(ratio(threshold))}")
    return aligned(*lines)


def _term(cost: Number) -> str:
    return f"({tex(number(cost, 7))})" if cost < 0 else tex(number(cost, 7))
