"""The three puzzles against enumeration of small cases, and against published answers."""

import math
import tracemalloc
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import binom

from bayes_core import boarding, exam, monty_hall
from bayes_core.checks import BayesError
from bayes_core.draws import MOST_OPTIONS, one_of
from tests.published import CASES

SMALL_SHOWS = [
    (doors, opened, host) for doors in (3, 4, 6) for opened in range(1, doors - 1) for host in monty_hall.HOSTS
]


def assert_near(hits, trials, chance):
    assert abs(hits - trials * chance) <= 4.5 * math.sqrt(trials * chance * (1 - chance))


def floats(chances):
    return pytest.approx([float(chance) for chance in chances])


def every_flight(seats, seated=(), chance=Fraction(1)):
    """Each way of seating everyone, with its chance."""
    free = [seat for seat in range(1, seats + 1) if seat not in seated]
    passenger = len(seated) + 1
    options = [passenger] if seated and passenger in free else free
    if not free:
        yield seated, chance
    for seat in options:
        yield from every_flight(seats, (*seated, seat), chance / len(options))


def every_show(doors, opened, host, pick):
    """Each place of the car and set of doors opened, with its chance."""
    for car in range(1, doors + 1):
        allowed = [door for door in range(1, doors + 1) if door != pick and (door != car or host == "ignorant")]
        choices = list(combinations(allowed, opened))[: 1 if host == "biased" else None]
        for shown in choices:
            yield car, shown, Fraction(1, doors * len(choices))


def test_one_of_is_uniform_for_each_number_of_options():
    options = np.tile(np.array([1, 2, 7], dtype=np.int16), 20_001)
    tally = Counter(
        zip(options.tolist(), one_of(np.random.default_rng(0), options, len(options)).tolist(), strict=True)
    )
    assert len(tally) == 10
    for (size, _), hits in tally.items():
        assert_near(hits, 20_001, 1 / size)


@pytest.mark.parametrize("tickets", [1, 2, 6])
def test_exam_matches_enumeration(tickets):
    for easy, place in product(range(tickets + 1), range(1, tickets + 1)):
        by_gone = defaultdict(list)
        for lucky in combinations(range(1, tickets + 1), easy):
            by_gone[sum(other < place for other in lucky)].append(place in lucky)
        exams, possible = math.comb(tickets, easy), exam.could_be_gone(tickets, easy, place)
        assert list(possible) == sorted(by_gone)
        assert exam.chance(tickets, easy, place) == Fraction(sum(map(sum, by_gone.values())), exams)
        for gone, outcomes in by_gone.items():
            assert exam.chance(tickets, easy, place, gone) == Fraction(sum(outcomes), len(outcomes))
            dealt = exam.deal(tickets, easy, place, gone, seed=gone)
            assert (len(dealt), sum(dealt), sum(dealt[: place - 1])) == (tickets, easy, gone)
        if easy:
            table = exam.cases(tickets, easy, place)
            assert table.prior == tuple(Fraction(len(by_gone[gone]), exams) for gone in possible)
            assert table.evidence == Fraction(easy, tickets)


def test_exam_matches_published_answers():
    third, seen = CASES["third_draw"]["exact"], CASES["seen_first_draw"]["exact"]
    table = exam.cases(20, 7, 3)
    expected = third["p_good"], third["bad_bad_good"], third["first_two_bad_given_third_good"]
    assert expected == floats([table.evidence, table.joint[0], table.posterior[0]])
    table = exam.cases(10, 3, 2)
    assert (seen["after_bad"], seen["after_good"], seen["both_good"]) == floats([*table.likelihood, table.joint[1]])


@pytest.mark.parametrize("draw", [(30, 10), (30, 10, 2, 1), (500, 499, 250), (2, 0), (2, 2), (9, 4, 9, 3)])
def test_simulated_exams(draw):
    result = exam.simulate(*draw, trials=20_000, seed=3)
    assert_near(result.hits, result.counted, result.exact)
    assert result.totals.sum() == draw[1] * 20_000
    for hits in result.totals:
        assert_near(hits, 20_000, draw[1] / draw[0])


@pytest.mark.parametrize(("easy", "trials"), [(10, 200), (1, 7), (29, 1), (10, 200_000), (0, 50), (30, 50)])
def test_the_band_is_the_binomial_one(easy, trials):
    places = exam.by_place(exam.simulate(30, easy, trials=trials, seed=1))
    assert places.band == floats(binom.ppf([0.025, 0.975], trials, easy / 30) / trials)
    assert places.shares[places.luckiest - 1] == places.shares.max()


@pytest.mark.parametrize("seats", [2, 3, 7])
def test_boarding_matches_enumeration(seats):
    flights = dict(every_flight(seats))
    everyone = range(1, seats + 1)
    own = [sum(chance for seated, chance in flights.items() if seated[k - 1] == k) for k in everyone]
    assert list(boarding.own_seat(seats)) == own
    assert boarding.expected_misplaced(seats) == pytest.approx(float(seats - sum(own)))
    boarded = (boarding.board(seats, seed=seed) for seed in range(2000))
    tally = Counter(tuple(taken.get(k, k) for k in everyone) for taken in boarded)
    assert set(tally) <= set(flights)
    for seated, chance in flights.items():
        assert_near(tally[seated], 2000, chance)


def test_boarding_matches_the_published_answer():
    case = CASES["boarding"]
    assert case["exact"]["own_seat"] == floats(boarding.own_seat(100)[k - 1] for k in case["inputs"]["k"])
    assert boarding.expected_misplaced(100) == pytest.approx(case["exact"]["expected_misplaced"])


@pytest.mark.parametrize("flight", [(2,), (100,), (MOST_OPTIONS,), (5, 1), (5, 2), (100, 99)])
def test_simulated_flights(flight):
    result = boarding.simulate(*flight, trials=100_000, seed=3)
    assert_near(result.hits, 100_000, result.exact)
    assert boarding.mean_misplaced(result) == pytest.approx(boarding.expected_misplaced(flight[0]), abs=0.04)


@pytest.mark.parametrize(("doors", "opened", "host"), SMALL_SHOWS)
def test_monty_hall_matches_enumeration(doors, opened, host):
    shows = list(every_show(doors, opened, host, pick=2))
    kept = [(car, shown, chance) for car, shown, chance in shows if car not in shown]
    only_goats = sum(chance for *_, chance in kept)
    stay = sum(chance for car, _, chance in kept if car == 2) / only_goats
    switch = sum(chance / (doors - 1 - opened) for car, _, chance in kept if car != 2) / only_goats
    assert monty_hall.solve(doors, opened, host) == monty_hall.Solution(stay, switch, only_goats)
    games = monty_hall.expected_games(doors, opened, host)
    assert (games.stay, games.switch, games.kept) == (stay * games.kept, switch * games.kept, only_goats * games.total)
    for seen in {shown for _, shown, _ in kept}:
        joint = {car: chance for car, shown, chance in kept if shown == seen}
        assert monty_hall.table(doors, 2, seen, host).joint == tuple(joint.get(car, 0) for car in range(1, doors + 1))

    generator = np.random.default_rng(0)
    played = (monty_hall.play(doors, opened, host, 2, generator) for _ in range(1500))
    tally = Counter((game.car, game.opened) for game in played)
    for car, shown, chance in shows:
        assert_near(tally.pop((car, shown), 0), 1500, chance)
    assert not tally


def test_monty_hall_matches_published_answers():
    classic, crawl, fall = (CASES[f"monty_{name}"]["exact"] for name in ("classic", "crawl", "fall"))
    assert classic["posterior"] == floats(monty_hall.table(3, 1, [3]).posterior)
    for door in 2, 3:
        assert crawl[f"if_opens_{door}"] == floats(monty_hall.table(3, 1, [door], "biased").posterior)
    for case, host in (crawl, "biased"), (fall, "ignorant"):
        solution = monty_hall.solve(host=host)
        expected = case["stay"], case["switch"], case["p_only_goats_shown"]
        assert expected == floats([solution.stay, solution.switch, solution.only_goats])


@pytest.mark.parametrize(
    "rules", [*SMALL_SHOWS, *((100, opened, host) for opened in (1, 98) for host in monty_hall.HOSTS)]
)
def test_simulated_shows(rules):
    solution = monty_hall.solve(*rules)
    games = monty_hall.simulated_games(monty_hall.simulate(*rules, trials=70_000, seed=3))
    assert_near(games.kept, 70_000, solution.only_goats)
    assert_near(games.stay, games.kept, solution.stay)
    assert_near(games.switch, games.kept, solution.switch)


@pytest.mark.parametrize(("topic", "size"), [(exam, (5, 2)), (boarding, (100,)), (monty_hall, ())])
def test_simulations_repeat_by_seed_in_little_memory(topic, size):
    tracemalloc.start()
    hits = [topic.simulate(*size, trials=1_000_000, seed=seed).hits for seed in (1, 1, 2)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert hits[0] == hits[1] != hits[2]
    assert peak < 10e6


@pytest.mark.parametrize(
    ("name", "function", "arguments"),
    [
        ("tickets", exam.chance, (MOST_OPTIONS + 1, 1, 1)),
        ("easy", exam.chance, (30, 31, 1)),
        ("place", exam.chance, (30, 10, 0)),
        ("gone", exam.chance, (30, 10, 2, 2)),
        ("easy", exam.cases, (30, 0, 2)),
        ("seats", boarding.own_seat, (1,)),
        ("seats", boarding.own_seat, (2.5,)),
        ("passenger", boarding.chance, (5, 6)),
        ("doors", monty_hall.solve, (2,)),
        ("opened", monty_hall.solve, (3, 2)),
        ("host", monty_hall.solve, (3, 1, "kind")),
        ("pick", monty_hall.table, (3, 4, [2])),
        ("opened", monty_hall.table, (3, 1, [1])),
        ("opened", monty_hall.table, (3, 1, 2)),
        ("opened", monty_hall.table, (4, 1, [2, 2])),
        ("opened", monty_hall.table, (5, 1, [4], "biased")),
    ],
)
def test_bad_arguments_are_named(name, function, arguments):
    with pytest.raises(BayesError, match=f"^{name} "):
        function(*arguments)
