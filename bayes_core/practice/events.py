"""Problems about two events: a conditional probability, a diagnostic test, and a rule X → Y."""

from fractions import Fraction
from random import Random
from typing import NamedTuple

from bayes_core import association, bayes_table, conditional, medical
from bayes_core.formats import count, decimal, number, percent
from bayes_core.practice.marking import Problem


class Overlap(NamedTuple):
    place: str
    members: str
    a: str
    b: str


class Screening(NamedTuple):
    members: str
    one: str
    illness: str
    test: str


OVERLAPS = (
    Overlap("at a college", "students", "study art", "study biology"),
    Overlap("in a village", "households", "keep a cat", "keep a dog"),
    Overlap("at a sports club", "members", "swim", "play tennis"),
    Overlap("on a ferry", "passengers", "buy a meal", "book a cabin"),
)
SCREENINGS = (
    Screening("adults", "An adult", "a blood disorder", "A screening test"),
    Screening("cows", "A cow", "a lung infection", "A skin test"),
    Screening("travellers", "A traveller", "a virus", "A rapid swab"),
    Screening("ash trees", "A tree", "a fungal disease", "A bark test"),
)
# What the baskets are called, and things that may be in one.
SHOPS = (
    ("orders at a café", ("coffee", "cake", "soup", "juice", "toast")),
    ("receipts at a garden centre", ("seeds", "compost", "gloves", "bulbs", "twine")),
    ("sales at a bicycle shop", ("a helmet", "a lock", "lights", "a pump", "a bell")),
)
GROCERIES = ("apples", "bacon", "beef", "carrots", "cheese", "chicken", "eggs", "onions", "potatoes", "soup", "yogurt")


def conditional_probability(chance: Random) -> Problem:
    place, members, a, b = chance.choice(OVERLAPS)
    if chance.random() < 0.5:
        a, b = b, a
    both, only_a, only_b = (Fraction(chance.randrange(5, 35, 5), 100) for _ in range(3))
    pair = conditional.events(both + only_a, both + only_b, both)
    assert pair.a_given_b is not None
    crowd = conditional.in_counts(pair)
    return Problem(
        f"Of the {members} {place}, {percent(pair.a)} {a}, {percent(pair.b)} {b} and {percent(both)} do both. "
        f"One is picked at random from those who {b}. How likely is it that they {a} too?",
        pair.a_given_b,
        conditional.mistakes(pair),
        f"Picture {count(crowd.total)} {members}. Only the {crowd.count(pair.b)} who {b} matter now. "
        f"What share of those {a}?",
        [
            f"Let A be that they {a}, and B that they {b}.",
            f"P(A | B) = P(A and B) ÷ P(B) = {decimal(both)} ÷ {decimal(pair.b)} = {decimal(pair.a_given_b)}.",
        ],
        *_conditioning_lesson(pair),
    )


def diagnostic_test(chance: Random) -> Problem:
    members, one, illness, test = chance.choice(SCREENINGS)
    prevalence = Fraction(chance.choice((1, 2, 5, 10, 20, 40, 50, 100)), 1000)
    sensitivity, specificity = (Fraction(chance.choice((80, 90, 95, 96, 98, 99)), 100) for _ in range(2))
    diagnosis = medical.diagnose(prevalence, sensitivity, specificity)
    (found, false_alarms), alarm_rate = diagnosis.joint, diagnosis.likelihood[1]
    crowd = bayes_table.in_counts(diagnosis)
    healthy = chance.choice((f"clears {percent(specificity)}", f"wrongly flags {percent(alarm_rate)}"))
    return Problem(
        f"Among {members}, {percent(prevalence)} have {illness}. {test} finds {percent(sensitivity)} of the sick and "
        f"{healthy} of the healthy. {one} picked at random tests positive. What is the chance of sickness now?",
        diagnosis.posterior[0],
        medical.mistakes(diagnosis),
        f"Picture {count(crowd.total)} {members}, {count(crowd.count(prevalence))} of them sick. How many "
        "of the sick test positive, and how many of the healthy? What share of all those positives are sick?",
        [
            f"P(sick and positive) = {decimal(prevalence)} × {decimal(sensitivity)} = {number(found, 6)}.",
            f"P(healthy and positive) = {decimal(diagnosis.prior[1])} × {decimal(alarm_rate)} = "
            f"{number(false_alarms, 6)}.",
            f"P(positive) is their sum, {number(diagnosis.evidence, 6)}.",
            f"P(sick | positive) = {number(found, 6)} ÷ {number(diagnosis.evidence, 6)} = "
            f"{decimal(diagnosis.posterior[0])}.",
        ],
        "medical-test",
        {"prevalence": float(prevalence), "sensitivity": float(sensitivity), "specificity": float(specificity)},
    )


def basket_rule(chance: Random) -> Problem:
    if chance.random() < 0.25:
        baskets, (x, y) = "real grocery baskets", chance.sample(GROCERIES, 2)
        rule = association.measure(association.groceries(), x, y)
        lesson: tuple[str, dict[str, object]] = "baskets", {"x": x, "y": y}
        letters = f"X is {x} and Y is {y}. The counts are from {association.GROCERIES_CREDIT}."
    else:
        baskets, items = chance.choice(SHOPS)
        x, y = chance.sample(items, 2)
        total = chance.choice((100, 200, 500, 1000))
        with_x, with_y = (total * chance.choice((10, 20, 25, 40, 50)) // 100 for _ in range(2))
        rule = association.Rule(total, with_x, with_y, min(with_x, with_y) * chance.randint(1, 4) // 5)
        # The baskets lesson counts real baskets. Made-up counts are two overlapping events, with X as the given one.
        lesson = _conditioning_lesson(conditional.events(rule.base_rate, rule.reverse.base_rate, rule.support))
        letters = f"X is {x} and Y is {y}. In the lesson on conditional probability, they are B and A."
    measure = chance.choice(("support", "confidence", "lift"))
    total_text, x_text, y_text, both_text = map(count, (rule.baskets, rule.with_x, rule.with_y, rule.with_both))
    confidence = f"Confidence = P(Y | X) = {both_text} ÷ {x_text} = {decimal(rule.confidence)}."
    hint, working = {
        "support": (
            f"Look at all {total_text}. What share of them include both things?",
            [f"Support = P(X and Y) = {both_text} ÷ {total_text} = {decimal(rule.support)}."],
        ),
        "confidence": (f"Look only at the {x_text} with {x}. What share of them include {y}?", [confidence]),
        "lift": (
            f"Find the share with {y} among the {x_text} with {x}, and among all {total_text}. Compare by dividing.",
            [
                confidence,
                f"Base rate = P(Y) = {y_text} ÷ {total_text} = {decimal(rule.base_rate)}.",
                f"Lift = {decimal(rule.confidence)} ÷ {decimal(rule.base_rate)} = {number(rule.lift)}.",
            ],
        ),
    }[measure]
    return Problem(
        f"Of {total_text} {baskets}, {x_text} include {x}, {y_text} include {y} and {both_text} include both. "
        f"What is the {measure} of the rule {x} → {y}?",
        getattr(rule, measure),
        _rule_mistakes(rule, measure),
        hint,
        [f"In the rule X → Y, {letters}", *working],
        *lesson,
        unit="" if measure == "lift" else None,
    )


def _rule_mistakes(rule: association.Rule, measure: str) -> dict[str, Fraction]:
    if measure == "confidence":
        return association.mistakes(rule)
    confidence = {"that is the confidence: a share of those with X only": rule.confidence}
    if measure == "support":
        return confidence | {
            "that is the share with X, whether or not they hold Y": rule.reverse.base_rate,
            "that multiplies the two shares, as if X and Y were independent": rule.expected / rule.baskets,
        }
    return confidence | {
        "that is upside down: divide the confidence by the base rate": 1 / rule.lift,
        "that divides by the base rate of X, not of Y": rule.confidence / rule.reverse.base_rate,
        "that starts from the support, not the confidence": rule.support / rule.base_rate,
    }


def _conditioning_lesson(pair: conditional.Events) -> tuple[str, dict[str, object]]:
    return "conditional-probability", {"a": float(pair.a), "b": float(pair.b), "both": float(pair.both)}
