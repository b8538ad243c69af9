"""Any Bayes problem as a table: a row for each hypothesis, with its prior and the likelihood of each observation."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayes_core import population, rule, simulation
from bayes_core.checks import BayesError, Number, check_whole
from bayes_core.formats import number, ratio
from bayes_core.typed import exact, quoted, read_number

MOST_HYPOTHESES, MOST_OBSERVATIONS, LONGEST_CELL = 20, 10, 30
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Table:
    """`rows` keeps each cell as it was typed. `weights` are the priors before they are scaled to add up to 1."""

    observations: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    weights: tuple[Fraction, ...]
    likelihoods: tuple[tuple[Fraction, ...], ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(row[0] for row in self.rows)

    @property
    def total_weight(self) -> Fraction:
        return sum(self.weights, Fraction(0))

    @property
    def products(self) -> tuple[Fraction, ...]:
        """Prior × likelihood, with the priors as they were typed."""
        return tuple(math.prod(row, start=Fraction(1)) for row in zip(self.weights, *self.likelihoods, strict=True))


def make(observations: Sequence[str], *rows: Sequence[object]) -> Table:
    """Each row is a hypothesis' name, its prior, and the chance of each observation if it is true.

    >>> taxi = make(["Says blue"], ["Blue", 15, "80%"], ["Green", 85, "1/5"])
    >>> solve(taxi).posterior[0]
    Fraction(12, 29)
    """
    check_whole("The number of hypotheses", len(rows), 2, MOST_HYPOTHESES)
    check_whole("The number of observations", len(observations), 1, MOST_OBSERVATIONS)
    if any(len(row) != 2 + len(observations) for row in rows):
        raise BayesError("Each row needs a name, a prior and one likelihood for each observation.")
    seen, cells = tuple(map(_cell, observations)), tuple(tuple(map(_cell, row)) for row in rows)
    names = [row[0] for row in cells]
    if not all([*names, *seen]):
        raise BayesError("Every hypothesis and every observation needs a name.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BayesError(f"Two hypotheses are called {quoted(repeated[0])}. Give each its own name.")
    weights = tuple(_number(row[1], f"The prior of {quoted(row[0])}", math.inf) for row in cells)
    likelihoods = tuple(
        tuple(_number(row[column], f"The chance of {quoted(observation)} under {quoted(row[0])}", 1) for row in cells)
        for column, observation in enumerate(seen, 2)
    )
    return Table(seen, cells, weights, likelihoods)


def write(table: Table) -> str:
    """One line for a link: CSV with `_` between cells and `~` between rows, since links leave those two as they are.

    >>> write(make(["Heads"], ["Fair", 1, 0.5], ["Bent", 1, 0.9]))
    'Heads~Fair_1_0.5~Bent_1_0.9'
    """
    text = io.StringIO()
    rows = ([cell.replace("~", "\n") for cell in row] for row in (table.observations, *table.rows))
    csv.writer(text, delimiter="_", lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n").replace("\n", "~")


def read(text: str) -> Table:
    """The table that `write` wrote."""
    try:
        lines = list(csv.reader(io.StringIO(text.replace("~", "\n")), delimiter="_"))
    except csv.Error:
        lines = []
    if len(lines) < 2:
        raise BayesError(f"{quoted(text)} is not a table such as Heads~Fair_1_0.5~Bent_1_0.9.")
    observations, *rows = ([cell.replace("\n", "~") for cell in line] for line in lines)
    return make(observations, *rows)


def solve(table: Table) -> rule.Update:
    if not table.total_weight:
        raise BayesError("Every prior is 0. Give at least one hypothesis a chance of being true.")
    return rule.update(table.weights, *table.likelihoods)


def symbol(index: int) -> str:
    """
    >>> symbol(0), symbol(11)
    ('H₁', 'H₁₂')
    """
    return "H" + str(index + 1).translate(_SUBSCRIPTS)


def in_full(value: Number) -> str:
    """Unrounded where that is short: as a decimal if it ends soon, and otherwise as a fraction.

    >>> in_full(Fraction(3, 8)), in_full(Fraction(1, 6))
    ('0.375', '1/6')
    """
    return number(value, digits=7) if value * 10**6 % 1 == 0 else ratio(value)


def odds(values: Sequence[Number]) -> tuple[Fraction, ...]:
    """The same proportions in the smallest whole numbers, or if those are long, as multiples of the least.

    >>> [str(term) for term in odds([0.001, 0.01, 0])]
    ['1', '10', '0']
    """
    terms = [exact(value) for value in values]
    least = min((term for term in terms if term), default=1)
    multiples = [term / least for term in terms]
    scale = math.lcm(*(multiple.denominator for multiple in multiples))
    return tuple(multiple * (scale if scale < 10_000 else 1) for multiple in multiples)


def odds_on(chance: Number) -> tuple[Fraction, ...]:
    """For, and against."""
    return odds([chance, 1 - chance])


def in_counts(result: rule.Update) -> population.Population:
    shares = [exact(share) for share in (*result.prior, *result.joint)]
    return population.holding(shares)


def mistakes(table: Table, asked: int) -> dict[str, Number]:
    """The usual wrong values for the posterior of hypothesis number `asked`, by what is wrong with each."""
    result = solve(table)
    wrong = {
        "that is the likelihood: the chance of the data given the hypothesis, not the reverse": result.likelihood[
            asked
        ],
        "that leaves out the priors": rule.update([1] * len(table.rows), result.likelihood).posterior[asked],
        "that is the joint probability, not yet divided by the total": result.joint[asked],
        "that is the prior, which leaves out what was seen": result.prior[asked],
        "that is the total probability of what was seen": result.evidence,
    }
    if len(table.likelihoods) > 1:
        for which, likelihood in ("first", table.likelihoods[0]), ("last", table.likelihoods[-1]):
            wrong[f"that uses only the {which} observation"] = rule.update(table.weights, likelihood).posterior[asked]
    return wrong


def simulate(table: Table, asked: int = 0, *, trials: int, seed: int) -> simulation.Simulation:
    """Draw each case's true hypothesis, keep the cases that yield every observation, and count those of `asked`."""
    check_whole("asked", asked, 0, len(table.rows) - 1)
    result = solve(table)
    boundaries = np.array(result.prior[:-1], dtype=float).cumsum()
    likelihoods = np.array(table.likelihoods, dtype=float)

    def play(generator: np.random.Generator, size: int) -> simulation.Batch:
        # The number of boundaries below a random point is what `generator.choice` finds, several times more slowly.
        truth = (boundaries[:, None] <= generator.random(size)).sum(axis=0, dtype=np.uint8)
        for likelihood in likelihoods:
            truth = truth.compress(generator.random(len(truth)) < likelihood.take(truth))
        return simulation.Batch(truth == asked)

    return simulation.run(play, trials=trials, seed=seed, exact=result.posterior[asked], batch=16_384)


def _cell(value: object) -> str:
    text = " ".join(str(value).split())
    if len(text) > LONGEST_CELL:
        raise BayesError(f"{quoted(text)} is longer than a cell's {LONGEST_CELL} characters.")
    return text


def _number(text: str, what: str, most: float) -> Fraction:
    if not text:
        raise BayesError(f"{what} cannot be blank.")
    try:
        value = read_number(text)
    except BayesError as error:
        raise BayesError(f"{what}: {error}") from None
    if value < 0:
        raise BayesError(f"{what} cannot be negative.")
    if value > most:
        advice = " For a percentage, add the % sign." * (value <= 100 and text[-1] != "%")
        raise BayesError(f"{what} cannot be {quoted(text)}, which is more than 1.{advice}")
    return value
