"""Monty Hall: whether switching helps depends on the rule that the host follows."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from bayes_core import monty_hall
from bayes_core.charts import Chart
from bayes_core.charts import monty_hall as charts
from bayes_core.formats import both_ways, count, counted, ratio
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.monty_hall.studio import Rules, Studio, name_doors, scene
from pages.monty_hall.working import Working
from pages.shared.controls import Choice
from pages.shared.games import remarking
from pages.shared.lesson import Answer, Check, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, action, computed
from pages.shared.sliders import Count, linear

MOST_DOORS = 100
HOST_RULES = {
    "knowing": "He knows where the car is and never shows it. When he has a choice of goats, he chooses at random.",
    "ignorant": "He does not know where the car is, and opens at random. If he shows it, the game is discarded.",
    "biased": "He knows where the car is and never shows it. He always opens the lowest-numbered doors that he may.",
}

_simulate = lru_cache(maxsize=32)(monty_hall.simulate)  # So that a click on a door does not play every game again.


class MontyHall(SimulatedLesson):
    doors = Count("Doors", 3, linear(3, MOST_DOORS))
    opened = Count("Doors the host opens", 1, linear(1, MOST_DOORS - 2), high=lambda lesson: lesson.doors - 2)
    host = Choice("Host", "knowing", {host: host.capitalize() for host in monty_hall.HOSTS})
    trials = trials_slider("Games simulated", 100_000)

    experiments = (
        Experiment(
            "A hundred doors",
            lambda lesson: (
                f"Pick one, and see which door he leaves shut. Switching wins {ratio(lesson.solution.switch)}."
            ),
            {"doors": MOST_DOORS, "opened": MOST_DOORS - 2},
        ),
        Experiment(
            "A host who does not know",
            lambda lesson: (
                f"The same goat behind the same door, yet now each shut door has {ratio(lesson.solution.stay)}."
            ),
            {"host": "ignorant"},
        ),
        Experiment(
            "A host with a habit",
            "Pick door 1 a few times. Whenever he passes over door 2, he gives the car away.",
            {"host": "biased"},
        ),
    )

    @property
    def rules(self) -> Rules:
        return self.doors, self.opened, self.host

    @computed
    def solution(self) -> monty_hall.Solution:
        return monty_hall.solve(*self.rules)

    @computed
    def studio(self) -> Studio:
        """New rules start a new tally."""
        kept = self.memory.get("studio")
        return kept if kept and kept.rules == self.rules else Studio(self.rules)

    @computed
    def working(self) -> Working:
        """For the visitor's own game, or without one, an example."""
        game = self.studio.game
        if game and not game.discarded:
            return Working(self.doors, game.pick, game.opened, self.host)
        return self.example(first=2 if self.host == "biased" else self.doors - self.opened + 1)

    def example(self, first: int) -> Working:
        """You pick door 1, and the host opens a run of doors from `first`."""
        return Working(self.doors, 1, range(first, first + self.opened), self.host)

    @action
    def pick(self, door: str) -> None:
        self.memory["studio"] = self.studio
        self.studio.pick(door)

    @action
    def decide(self, door: str) -> None:
        self.studio.decide(door)

    @action
    def type_door(self, door: str) -> None:
        (self.decide if self.studio.deciding else self.pick)(door)

    @action
    def new_game(self, _: str) -> None:
        self.studio.shut_doors()

    def question(self) -> Markup:
        goats, numbers = ("a goat", "number") if self.opened == 1 else ("only goats", "numbers")
        return Markup(
            "One of <b>{}</b> doors hides a car, and the rest hide goats. You pick one. The host, who {}, opens "
            "<b>{}</b> of the others and {}. How likely are you to win if you switch to {}?"
        ).format(
            self.doors,
            "does not know where the car is" if self.host == "ignorant" else "knows where the car is",
            self.opened,
            {
                "knowing": f"makes sure to show {goats}",
                "ignorant": f"happens to show {goats}",
                "biased": f"shows {goats}, always choosing the lowest {numbers} he can",
            }[self.host],
            "the other shut door" if self.opened == self.doors - 2 else "another shut door, at random",
        )

    def panel(self) -> Markup:
        rules = tag("small", HOST_RULES[self.host], " He never opens your door, and always offers the switch.")
        return join(self.show("doors"), self.doors > 3 and self.show("opened"), self.show("host"), rules)

    def answer(self) -> Answer:
        solution = self.solution
        if self.host == "ignorant":
            discarded = ratio(1 - solution.only_goats)
            more = f" too. He shows the car in {discarded} of all games, and those are discarded."
        elif self.host == "biased":
            plain, telling = (self.example(first).update.posterior for first in (2, 3))
            if self.doors == 3:
                more = (
                    f", over all games. From door 1, switching wins {ratio(plain[2])} if he opens door 2, "
                    f"and {ratio(telling[1])} if he opens door 3."
                )
            else:
                more = (
                    ", over all games. If he passes over a door that is not yours, the car is there; "
                    f"if not, each shut door has {ratio(plain[0])}."
                )
        else:
            more = ", the chance that your first pick was right."
        remark = join("Staying wins ", bold(both_ways(solution.stay)), more)
        return Answer("Switching wins", both_ways(solution.switch), remark)

    @view("Play")
    def play(self) -> Markup:
        chances = self.working.update.posterior if self.studio.deciding else [Fraction(1, self.doors)] * self.doors
        return scene(self.studio, chances, self.complaint("type_door"))

    @view("Bayes table")
    def table(self) -> Markup:
        game = self.studio.game
        opening = "In your game, " if game and not game.discarded else "Suppose that "
        return join(
            tag("p", f"{opening}you picked door {self.working.pick} and {self.working.event}."),
            self.working.table(),
            tag(
                "small",
                "The likelihood is the chance that he does just that, if the car is at that door. "
                "Joint = prior × likelihood, and posterior = joint ÷ the total of the joints.",
            ),
        )

    @view("The three hosts")
    def hosts(self) -> Chart:
        games = {host: monty_hall.expected_games(self.doors, self.opened, host) for host in monty_hall.HOSTS}
        return charts.by_host(games, self.host)

    def argument(self) -> str:
        games, others = monty_hall.expected_games(*self.rules), self.doors - 1 - self.opened
        if self.host == "ignorant":
            middle = (
                f"the host shows the car in {count(games.discarded)}, which are discarded. That leaves "
                f"{count(games.kept)} games, of which switching wins **{count(games.switch)}**, just as staying does."
            )
        else:
            middle = (
                "the host has to leave the car's door shut. It is "
                + ("the only door" if others == 1 else f"one of {others} doors")
                + f" that you can switch to, so switching wins {'all ' * (others == 1)}**{count(games.switch)}**."
            )
        return (
            f"Picture {count(games.total)} games. Your first pick is right in **{count(games.stay)}**, and staying "
            f"wins those. In the other {count(games.total - games.stay)}, {middle} "
            f"For one game, say that you picked door {self.working.pick}, and let $E$ be that {self.working.event}."
        )

    def formula(self) -> str:
        return self.working.formula()

    def details(self) -> Iterator[Block]:
        yield (
            "Every door starts with the same **prior**, its chance of hiding the car. What sets the doors apart is the "
            "**likelihood**: how likely the host was to do just what he did, if the car is there. It comes from his "
            "rule, so the same open door can lead to a different **posterior**, the chance afterwards, with another "
            "host."
        )
        if self.host == "biased":
            for working in self.example(2), self.example(3):
                passes = "passes over door 2 and " * (2 not in working.opened)
                yield tag("h3", f"From door 1, if he {passes}opens {name_doors(working.opened)}")
                yield working.table()

    def simulate(self) -> Simulation:
        return _simulate(*self.rules, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return "games that showed only goats" if self.host == "ignorant" else "games"

    def hit(self) -> str:
        return "Switching won"

    def check(self) -> Check:
        games = monty_hall.simulated_games(self.simulation)
        discarded = f" Discarded for showing the car: {counted(games.discarded, 'game')}." * (self.host == "ignorant")
        return remarking(super().check(), f"Staying won {count(games.stay)}.{discarded}")

    def quiz(self) -> Quiz:
        return Quiz("How likely are you to win if you switch?", self.solution.switch, monty_hall.mistakes(*self.rules))

    def code(self) -> str:
        rules, working = f"{self.doors}, {self.opened}, host={self.host!r}", self.working
        return f"""
from bayes_core import monty_hall

solution = monty_hall.solve({rules})
print(solution.stay, solution.switch)
print(*monty_hall.table({self.doors}, pick={working.pick}, opened={list(working.opened)}, host={self.host!r}).posterior)
print(monty_hall.simulate({rules}, trials={self.trials}, seed={self.seed}).estimate)
"""
