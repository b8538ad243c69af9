"""The drunk passenger: the last to board gets their own seat half the time, however large the plane."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from bayes_core import boarding
from bayes_core.charts import Chart
from bayes_core.charts import boarding as charts
from bayes_core.formats import aligned, both_ways, count, counted, number, percent, ratio, tex
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.drunk_passenger.cabin import Cabin
from pages.shared.games import WatchedLesson, remarking
from pages.shared.lesson import Answer, Check, Experiment, trials_slider, view
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, computed
from pages.shared.sliders import Count, logarithmic

MOST_SEATS = 1000

_simulate = lru_cache(maxsize=32)(boarding.simulate)  # So that a change of picture does not board every flight again.


class DrunkPassenger(WatchedLesson):
    seats = Count("Seats", 100, logarithmic(2, MOST_SEATS), hint="and as many passengers")
    behind = Count(
        "Passengers behind you",
        0,
        (0, *logarithmic(1, MOST_SEATS)),
        high=lambda lesson: lesson.seats - 2,
        hint="0 if you board last",
    )
    trials = trials_slider("Flights simulated", 500)

    experiments = (
        Experiment(
            "Just two seats",
            "The drunk takes either their own seat or yours. Every larger plane comes down to this same choice.",
            {"seats": 2},
        ),
        Experiment(
            "A giant plane",
            lambda lesson: (
                f"With {count(lesson.seats)} seats your chance is still {ratio(lesson.chance)}, and on average only "
                f"{number(lesson.misplaced, 2)} passengers are in a wrong seat."
            ),
            {"seats": MOST_SEATS},
        ),
        Experiment(
            "Jump the queue by one",
            lambda lesson: f"One passenger behind you lifts your chance to {ratio(lesson.chance)}.",
            {"behind": 1, "picture": "everyone"},
        ),
    )

    @property
    def you(self) -> int:
        return self.seats - self.behind

    @computed
    def chance(self) -> Fraction:
        return boarding.chance(self.seats, self.you)

    @computed
    def misplaced(self) -> float:
        return boarding.expected_misplaced(self.seats)

    def question(self) -> Markup:
        return Markup(
            "<b>{}</b> passengers board a sold-out plane. The first is drunk and sits at random. Each of the others "
            "takes their own seat if it is free, or else a random free one. You board <b>{}</b>. How likely are you "
            "to get your own seat?"
        ).format(count(self.seats), f"with {count(self.behind)} behind you" if self.behind else "last")

    def panel(self) -> Markup:
        return join(self.show("seats", "behind"), tag("small", "Seats are numbered in their owners' boarding order."))

    def answer(self) -> Answer:
        remark = join(
            "The size of the plane makes no difference. On average, ",
            bold(f"{number(self.misplaced)} of {count(self.seats)}"),
            " passengers will be in a wrong seat.",
        )
        return Answer("Chance of your own seat", both_ways(self.chance), remark)

    @view("One flight")
    def flight(self) -> Markup:
        cabin = Cabin(self.seats, boarding.board(self.seats, seed=self.seed), self.you)
        return self.playback("Another flight", cabin.drawing(), cabin.story())

    @view("Every passenger")
    def everyone(self) -> Chart:
        return charts.every_passenger(boarding.own_seat(self.seats), self.you)

    @view("Wrong seats")
    def wrong(self) -> Chart:
        return charts.misplaced(boarding.expected_misplaced_up_to(MOST_SEATS), self.seats)

    def argument(self) -> str:
        deciding = self.behind + 2
        if self.behind:
            owners = "the passenger" if self.behind == 1 else f"the {count(self.behind)} passengers"
            which = f"the drunk's, yours, and {'that' if self.behind == 1 else 'those'} of {owners} behind you"
            ending = "If it is any of the others, nobody else is displaced before your turn."
        else:
            which, ending = "the drunk's and yours", "If it is the drunk's, nobody else is displaced."
        return (
            f"**{count(deciding)} seats** settle the matter: {which}. Whoever takes any other seat at random just "
            "passes the choice on to its owner, so before your turn someone takes one of these. "
            f"If the first to go is yours, you have lost it. {ending} A random choice favours none of them, so in "
            f"{count(deciding * 100)} flights each goes first in about 100, and you get your seat in about "
            f"**{count((deciding - 1) * 100)}**. With $n$ seats, the same goes for any passenger $k$ but the drunk."
        )

    def formula(self) -> str:
        n, k = self.seats, self.you
        return aligned(
            r"P(\text{passenger } k \text{ gets seat } k) &= \frac{n - k + 1}{n - k + 2}",
            rf"&= \frac{{{n} - {k} + 1}}{{{n} - {k} + 2}}",
            rf"&= {tex(ratio(self.chance))} = {tex(percent(self.chance))}",
        )

    def details(self) -> Iterator[Block]:
        yield (
            "The drunk, who is passenger 1, is the exception, and gets the right seat with chance "
            rf"$\frac1n = {tex(ratio(boarding.chance(self.seats, 1)))}$."
        )
        yield (
            "The **expected number** in a wrong seat is its average over many flights. Add up every passenger's chance "
            r"of a wrong seat and you get $1 + \frac12 + \dots + \frac{1}{n-1}$, which for "
            f"{counted(self.seats, 'seat')} is **{number(self.misplaced)}**."
        )

    def simulate(self) -> Simulation:
        return _simulate(self.seats, self.you, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return "flights"

    def hit(self) -> str:
        return "You got your own seat"

    def check(self) -> Check:
        mean = number(boarding.mean_misplaced(self.simulation))
        return remarking(super().check(), f"Wrong seats per flight: {mean}, expected {number(self.misplaced)}.")

    def quiz(self) -> Quiz:
        return Quiz("How likely are you to get your own seat?", self.chance, boarding.mistakes(self.seats, self.you))

    def code(self) -> str:
        return f"""
from bayes_core import boarding

print(boarding.chance({self.seats}, passenger={self.you}), boarding.expected_misplaced({self.seats}))
print(boarding.simulate({self.seats}, passenger={self.you}, trials={self.trials}, seed={self.seed}).estimate)
"""
