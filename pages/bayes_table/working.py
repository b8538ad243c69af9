"""The working, as tables: the Bayes table itself, the odds, and the beliefs after each observation."""

from collections.abc import Iterable, Sequence

from bayes_core import bayes_table, rule
from bayes_core.checks import Number
from bayes_core.formats import decimal, number, percent, ratio
from bayes_core.latex import LONGEST_FRACTION
from pages.shared.markup import Markup, bold, join, table, tag

_MOST_IN_A_LINE = 4  # With more hypotheses, a line of odds is unreadable and each gets a row.


def solved(problem: bayes_table.Table, result: rule.Update, asked: int) -> Markup:
    scaled = problem.total_weight != 1
    header = [
        "",
        tag("span", "Prior", class_="bl-prior"),
        tag("span", "× Likelihood", class_="bl-likelihood"),
        "= Joint",
        tag("span", "÷ Total = Posterior", class_="bl-posterior"),
    ]
    columns = zip(result.prior, result.likelihood, result.joint, result.posterior, strict=True)
    rows: list[list[str]] = [
        [name, *map(_exactly, cells)] for name, cells in zip(_names(problem, asked), columns, strict=True)
    ]
    rows.append(["Total", "1", "", bold(_exactly(result.evidence)), "1"])
    notes = [
        scaled and f"The priors as typed add up to {number(problem.total_weight, 12)}, so each is divided by that. ",
        len(problem.observations) > 1 and "Each likelihood is the product over the observations.",
    ]
    return join(_working("The Bayes table", header, rows), any(notes) and tag("small", notes))


def in_odds(problem: bayes_table.Table, result: rule.Update, asked: int) -> Markup:
    stages = [
        (tag("span", "Prior odds", class_="bl-prior"), problem.weights),
        *(
            (tag("span", f"× {name}", class_="bl-likelihood"), likelihood)
            for name, likelihood in zip(problem.observations, problem.likelihoods, strict=True)
        ),
        (tag("span", "= Posterior odds", class_="bl-posterior"), problem.products),
    ]
    if len(problem.names) <= _MOST_IN_A_LINE:
        rows = ([label, _proportion(terms), bold(_proportion(bayes_table.odds(terms)))] for label, terms in stages)
        odds = tag("div", _working("The odds", ["", " : ".join(problem.names), "Simplified"], rows), class_="bl-odds")
    else:
        labels, columns = zip(*stages, ("Simplified", bayes_table.odds(problem.products)), strict=True)
        cells = zip(_names(problem, asked), *(map(bayes_table.in_full, column) for column in columns), strict=True)
        odds = _working("The odds", ["", *labels], cells)
    chance = result.posterior[asked]
    meaning = tag(
        "p",
        "Odds compare the hypotheses with one another, so there is no total to divide by: just multiply. The odds on ",
        bold(problem.names[asked]),
        " end at ",
        bold(odds_on(chance)),
        f", which is a chance of {percent(chance)}.",
    )
    return join(odds, meaning)


def by_step(problem: bayes_table.Table, steps: Sequence[rule.Update], asked: int) -> Markup:
    header = ["", "Prior", *(f"After {seen}: {name}" for seen, name in enumerate(problem.observations, 1))]
    rows = (
        [name, *(_exactly(step.posterior[row]) for step in steps)] for row, name in enumerate(_names(problem, asked))
    )
    return _working("The chance of each hypothesis after each observation", header, rows)


def odds_on(chance: Number) -> str:
    return " to ".join(map(number, bayes_table.odds_on(chance)))


def _working(caption: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    return tag("div", table(caption, header, rows), class_="bl-working")


def _names(problem: bayes_table.Table, asked: int) -> list[Markup]:
    return [
        tag("span", tag("small", bayes_table.symbol(index)), " ", name, class_=index == asked and "bl-asked")
        for index, name in enumerate(problem.names)
    ]


def _exactly(probability: Number) -> Markup:
    fraction, rounded = ratio(probability, LONGEST_FRACTION), decimal(probability)
    return join(fraction, fraction != rounded and [" ", tag("small", rounded)])


def _proportion(terms: Iterable[Number]) -> str:
    return " : ".join(map(bayes_table.in_full, terms))
