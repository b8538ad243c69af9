"""The game to play: its state, which stays on the server, and the doors that the visitor sees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from bayes_core import monty_hall
from bayes_core.checks import BayesError, Number
from bayes_core.formats import counted, in_words, percent, ratio
from bayes_core.typed import quoted
from pages.shared.games import board
from pages.shared.markup import Markup, bold, button, join, tag, text_box

Rules = tuple[int, int, str]

_MOST_CAPTIONED = 8  # With more doors, the chances go in the host's line and a door's number can be typed.
_MOST_NAMED = 3


def name_doors(doors: Sequence[int]) -> str:
    """
    >>> name_doors([3]), name_doors([2, 3, 5]), name_doors(range(2, 100)), name_doors(range(2, 100, 2))
    ('door 3', 'doors 2, 3 and 5', 'doors 2 to 99', '49 doors')
    """
    if len(doors) > _MOST_NAMED:
        unbroken = doors[-1] - doors[0] + 1 == len(doors)
        return f"doors {doors[0]} to {doors[-1]}" if unbroken else counted(len(doors), "door")
    return f"door{'s' * (len(doors) > 1)} {in_words([*map(str, doors)])}"


def name_goats(doors: Sequence[int]) -> str:
    return "a goat" if len(doors) == 1 else "goats"


@dataclass
class Studio:
    """One visitor's games under one set of rules. They owe nothing to the seed, which anyone can read in the link."""

    rules: Rules
    game: monty_hall.Game | None = None
    final: int | None = None
    played: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    generator: np.random.Generator = field(default_factory=np.random.default_rng)

    @property
    def doors(self) -> int:
        return self.rules[0]

    @property
    def deciding(self) -> bool:
        return self.game is not None and not self.game.discarded and self.final is None

    def pick(self, text: str) -> None:
        if not self.deciding:
            self.game = monty_hall.play(*self.rules, self._read(text, range(1, self.doors + 1)), self.generator)
            self.final = None
            self.played["Discarded"] += self.game.discarded

    def decide(self, text: str) -> None:
        if self.game and self.deciding:
            door = self._read(text, self.game.others)
            if door in self.game.opened:
                raise BayesError(f"Door {door} is already open. Choose a shut one.")
            self.final = door
            choice = "Stayed" if door == self.game.pick else "Switched"
            self.played[choice] += 1
            self.won[choice] += door == self.game.car

    def shut_doors(self) -> None:
        if not self.deciding:
            self.game = self.final = None

    def _read(self, text: str, at_random: Sequence[int]) -> int:
        if text == "random":
            return int(self.generator.choice(at_random))
        if text.strip() not in map(str, range(1, self.doors + 1)):
            raise BayesError(f"{quoted(text)} is not a door from 1 to {self.doors}.")
        return int(text)


def scene(studio: Studio, chances: Sequence[Number], complaint: Markup | None) -> Markup:
    """`chances` is each door's chance of the car, on what the visitor has seen."""
    doors = [_door(studio, door, chance) for door, chance in enumerate(chances, 1)]
    return join(
        tag("p", _host_says(studio, chances), class_="bl-host", role="status"),
        _choices(studio),
        complaint,
        tag("div", board(doors, class_="bl-doors", role="group", aria_label="Doors"), class_="bl-set", data_key="set"),
        _tally(studio),
    )


def _host_says(studio: Studio, chances: Sequence[Number]) -> Markup:
    game = studio.game
    if game is None:
        return join(bold("Pick a door."), f" Each has chance {ratio(chances[0])} of hiding the car.")
    if game.discarded:
        return join(bold("The host showed the car"), f", behind door {game.car}. This game is discarded.")
    if studio.final is not None:
        choice = "stayed with" if studio.final == game.pick else "switched to"
        if studio.final == game.car:
            return join(f"You {choice} door {studio.final} and ", bold("won the car!"))
        return join(f"You {choice} door {studio.final} and ", bold("got a goat."), f" The car was at door {game.car}.")
    best = max(game.others, key=lambda door: chances[door - 1])
    alike = len(game.others) > 1 and len({chances[door - 1] for door in game.others}) == 1
    odds = studio.doors > _MOST_CAPTIONED and (
        f"Yours has chance {ratio(chances[game.pick - 1])}; "
        f"{'each other shut door' if alike else f'door {best}'} has {ratio(chances[best - 1])}. "
    )
    return join(f"The host opens {name_doors(game.opened)}: {name_goats(game.opened)}. ", odds, bold("Stay or switch?"))


def _choices(studio: Studio) -> Markup:
    """Always two buttons, ahead of the doors, so that the keyboard's focus stays on one from game to game."""
    game = studio.game
    if game is None:
        choices = [("Pick door 1", "pick", "1"), ("Pick at random", "pick", "random")]
    elif studio.deciding:
        switch = f"Switch to door {game.others[0]}" if len(game.others) == 1 else "Switch at random"
        choices = [(f"Stay with door {game.pick}", "decide", str(game.pick)), (switch, "decide", "random")]
    else:
        choices = [(f"Pick door {game.pick} again", "pick", str(game.pick)), ("New game", "new_game", "")]
    typed = studio.doors > _MOST_CAPTIONED and tag(
        "form",
        text_box("type_door", placeholder="Door", aria_label="Door number"),
        tag("button", "Choose", class_="bl-button"),
    )
    buttons = (button(label, [(name, "", text)]) for label, name, text in choices)
    return tag("div", buttons, typed, class_="bl-row bl-centred bl-choices")


def _door(studio: Studio, door: int, chance: Number) -> Markup:
    """Only an open door says what is behind it."""
    game, deciding = studio.game, studio.deciding
    over = game is not None and not deciding
    by_host = game is not None and door in game.opened
    prize = ("car" if door == game.car else "goat") if game and (over or by_host) else None
    yours = game is not None and door == (studio.final or game.pick)
    shown = percent(chance) if chance in (0, 1) else ratio(chance)  # A bare 1 would read as a door's number.
    said = f"a {prize}" if prize else f"chance {shown}"
    caption = studio.doors <= _MOST_CAPTIONED and tag(
        "span", "" if over else shown, class_="bl-posterior" if game else "bl-prior"
    )
    return button(
        [tag("i", tag("i", door), class_=prize and f"bl-{prize}"), caption],
        [("new_game", "", "") if over else ("decide" if deciding else "pick", "", str(door))],
        class_="bl-door" + " bl-yours" * yours + " bl-shown-by-host" * by_host,
        aria_label=f"Door {door}{', yours' * yours}: {said}" + ". New game" * over,
        data_open=prize and door,
        disabled=deciding and by_host,
    )


def _tally(studio: Studio) -> Markup:
    def score(choice: str) -> Markup:
        won, played = studio.won[choice], studio.played[choice]
        result = f"won {won} of {played} ({percent(Fraction(won, played))})" if played else "no games yet"
        return tag("div", bold(choice), f": {result}", tag("progress", value=won, max=played or 1, aria_hidden="true"))

    discarded = studio.rules[2] == "ignorant" and tag("div", bold("Discarded"), f": {studio.played['Discarded']}")
    return tag("div", score("Stayed"), score("Switched"), discarded, class_="bl-tally", data_key="tally")
