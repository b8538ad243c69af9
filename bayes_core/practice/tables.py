"""Problems that a Bayes table solves: total probability, three hypotheses, two observations and naive Bayes."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bayes_core import bayes_table, rule
from bayes_core.bayes_table import Table, in_full
from bayes_core.checks import Number
from bayes_core.formats import count, decimal, in_words
from bayes_core.practice.marking import Problem
from bayes_core.typed import exact


class Sources(NamedTuple):
    """`setting` takes three shares and then three rates."""

    setting: str
    member: str
    names: tuple[str, str, str]
    origin: str
    outcome: str
    rates: Sequence[int]

    @property
    def origins(self) -> list[str]:
        return [self.origin.format(name) for name in self.names]


class Clues(NamedTuple):
    """`setting` takes the first hypothesis' prior, and then each observation's chance under the two hypotheses."""

    setting: str
    member: str
    names: tuple[str, str]
    observations: tuple[str, str]
    asked: str
    groups: tuple[str, str]


class Labelled(NamedTuple):
    """Each feature is worded as present, and as absent."""

    member: str
    classes: tuple[str, str]
    features: Sequence[tuple[str, str]]


SOURCES = (
    Sources(
        "Machine A makes {} of a factory's parts, machine B {} and machine C {}. Of A's parts {} are faulty, "
        "of B's {} and of C's {}.",
        "part",
        ("machine A", "machine B", "machine C"),
        "came from {}",
        "faulty",
        (2, 4, 5, 10, 15, 20),
    ),
    Sources(
        "A shop sends {} of its parcels by road, {} by rail and {} by air. By road {} are late, by rail {} "
        "and by air {}.",
        "parcel",
        ("road", "rail", "air"),
        "went by {}",
        "late",
        (5, 10, 15, 20, 30, 40),
    ),
    Sources(
        "A grocer buys {} of its pears from Spain, {} from Italy and {} from Chile. Of the Spanish pears {} are ripe, "
        "of the Italian {} and of the Chilean {}.",
        "pear",
        ("Spain", "Italy", "Chile"),
        "came from {}",
        "ripe",
        range(10, 100, 10),
    ),
)
CLUES = (
    Clues(
        "A factory's night shifts have a gas leak {} of the time. Alarm 1 rings on {} of shifts with a leak and {} of "
        "those without; alarm 2 on {} and {}. The alarms are independent, given whether there is a leak. Both ring.",
        "shift",
        ("Leak", "No leak"),
        ("Alarm 1", "Alarm 2"),
        "there is a leak",
        ("have a leak", "do not"),
    ),
    Clues(
        "There is oil under {} of the sites in a region. A seismic survey is positive at {} of sites with oil and {} "
        "of those without; a soil test at {} and {}. The two are independent, given whether there is oil. "
        "At one site, both are positive.",
        "site",
        ("Oil", "No oil"),
        ("Survey", "Soil test"),
        "there is oil",
        ("have oil", "do not"),
    ),
    Clues(
        "Of the paintings brought to a gallery, {} are forged. One expert doubts {} of forgeries and {} of genuine "
        "paintings; another doubts {} and {}. They judge independently, given whether it is forged. "
        "Both doubt one painting.",
        "painting",
        ("Forged", "Genuine"),
        ("Doubt 1", "Doubt 2"),
        "it is forged",
        ("are forged", "are genuine"),
    ),
)
LABELLED = (
    Labelled(
        "email",
        ("spam", "genuine"),
        (("a link", "no link"), ("an attachment", "no attachment"), ("a greeting", "no greeting")),
    ),
    Labelled(
        "mushroom", ("poisonous", "edible"), (("spots", "no spots"), ("a ring", "no ring"), ("gills", "no gills"))
    ),
    Labelled(
        "flight",
        ("delayed", "punctual"),
        (("a stopover", "no stopover"), ("a headwind", "no headwind"), ("a crew change", "no crew change")),
    ),
)


def total_probability(chance: Random) -> Problem:
    story, table, setting = _three_sources(chance)
    result = bayes_table.solve(table)
    unweighted = rule.update((1, 1, 1), result.likelihood)
    mistakes = {
        "that averages the three rates without weighting them by the shares": unweighted.evidence,
        "that adds the three rates without weighting them by the shares": sum(result.likelihood),
        "that is only one of the three terms": max(result.joint),
        f"that is the chance that it is not {story.outcome}": 1 - result.evidence,
    }
    return Problem(
        f"{setting} How likely is it that a {story.member} picked at random is {story.outcome}?",
        result.evidence,
        {name: value for name, value in mistakes.items() if value <= 1},
        f"{_split(table, story.member, story.origins)} How many of each group are {story.outcome}? Add them up.",
        _joints(table),
        *_table_lesson(table, 0),
    )


def three_hypotheses(chance: Random) -> Problem:
    story, table, setting = _three_sources(chance)
    asked = chance.randrange(3)
    origin = story.origins[asked]
    return _posterior_problem(
        f"{setting} A {story.member} picked at random is {story.outcome}. How likely is it that it {origin}?",
        f"{_split(table, story.member, story.origins)} How many of each group are {story.outcome}? "
        f"What share of those {origin}?",
        table,
        asked,
    )


def two_observations(chance: Random) -> Problem:
    story, prior = chance.choice(CLUES), chance.choice((5, 10, 20, 25, 30, 40))
    if_so, if_not = chance.choices((50, 60, 70, 80, 90), k=2), chance.choices((10, 20, 30, 40), k=2)
    first, second = _percentages(prior, *if_so), _percentages(100 - prior, *if_not)
    table = bayes_table.make(story.observations, [story.names[0], *first], [story.names[1], *second])
    setting = story.setting.format(first[0], first[1], second[1], first[2], second[2])
    return _posterior_problem(
        f"{setting} How likely is it that {story.asked}?",
        f"{_split(table, story.member, story.groups)} In each group, count those that show the first sign, and then "
        "those of them that show the second too. Compare what is left.",
        table,
    )


def naive_bayes(chance: Random) -> Problem:
    member, classes, offered = chance.choice(LABELLED)
    sizes, features = chance.sample((4, 5, 6, 8, 10, 12), 2), chance.sample(offered, chance.choice((2, 3)))
    having = [[chance.randrange(1, size) for _ in features] for size in sizes]
    # The new case lacks the last feature, so that its counts have to be turned round.
    shown = [*(present for present, _ in features[:-1]), features[-1][1]]
    matching = [[*counts[:-1], size - counts[-1]] for counts, size in zip(having, sizes, strict=True)]

    def table_of(tallies: Sequence[Sequence[int]]) -> Table:
        groups = zip(classes, sizes, tallies, strict=True)
        return bayes_table.make(shown, *([name, size, *(f"{n}/{size}" for n in ns)] for name, size, ns in groups))

    records = " ".join(
        f"Of the {size} {name} ones, "
        + in_words([f"{n} had {present}" for n, (present, _) in zip(counts, features, strict=True)])
        + "."
        for name, size, counts in zip(classes, sizes, having, strict=True)
    )
    first_class = in_words([f"{n} had {feature}" for n, feature in zip(matching[0], shown, strict=True)])
    unturned = bayes_table.solve(table_of(having)).posterior[0]
    return _posterior_problem(
        f"A naive Bayes classifier, with no smoothing, learns from {sum(sizes)} {member}s. {records} "
        f"A new {member} has {in_words(shown)}. What probability does the classifier give to “{classes[0]}”?",
        f"Of the {sizes[0]} {classes[0]} ones, {first_class}. "
        f"Multiply those shares by the class's share of all {sum(sizes)}. Do the same for “{classes[1]}”, and compare.",
        table_of(matching),
        mistakes={f"that uses the counts for {features[-1][0]}, but this {member} has {shown[-1]}": unturned},
    )


def _three_sources(chance: Random) -> tuple[Sources, Table, str]:
    story, (low, high) = chance.choice(SOURCES), sorted(chance.sample(range(10, 100, 10), 2))
    shares, rates = _percentages(low, high - low, 100 - high), _percentages(*chance.sample(story.rates, 3))
    table = bayes_table.make([story.outcome], *zip(story.names, shares, rates, strict=True))
    return story, table, story.setting.format(*shares, *rates)


def _posterior_problem(
    question: str, hint: str, table: Table, asked: int = 0, mistakes: dict[str, Number] | None = None
) -> Problem:
    result = bayes_table.solve(table)
    joint, evidence, answer = result.joint[asked], result.evidence, result.posterior[asked]
    last = f"The share of “{table.names[asked]}” is {_operand(joint)} ÷ {_operand(evidence)} = {decimal(answer)}."
    wrong = bayes_table.mistakes(table, asked) | (mistakes or {})
    return Problem(question, answer, wrong, hint, [*_joints(table), last], *_table_lesson(table, asked))


def _joints(table: Table) -> list[str]:
    result, counted = bayes_table.solve(table), table.total_weight != 1
    lines = [
        f"Prior × likelihood for “{name}”: {f'{prior}/{table.total_weight}' if counted else prior} × "
        f"{' × '.join(likelihoods)} = {in_full(joint)}."
        for (name, prior, *likelihoods), joint in zip(table.rows, result.joint, strict=True)
    ]
    return [*lines, f"The total probability is their sum, {in_full(result.evidence)}."]


def _operand(value: Number) -> str:
    """A fraction needs brackets beside ÷."""
    text = in_full(value)
    return f"({text})" if "/" in text else text


def _split(table: Table, member: str, groups: Sequence[str]) -> str:
    result = bayes_table.solve(table)
    cases = bayes_table.in_counts(result)
    sizes = [f"{count(cases.count(exact(prior)))} {group}" for group, prior in zip(groups, result.prior, strict=True)]
    return f"Picture {cases.described(member)}: {in_words(sizes)}."


def _table_lesson(table: Table, asked: int) -> tuple[str, dict[str, object]]:
    return "bayes-table", {"table": bayes_table.write(table), "ask": asked + 1}


def _percentages(*wholes: int) -> list[str]:
    return [f"{whole}%" for whole in wholes]
