"""What the puzzles share: a board of doors or tickets, and a game that plays out on screen."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pages.shared.lesson import Check, SimulatedLesson
from pages.shared.markup import Markup, join, tag
from pages.shared.page import action

_MOST_IN_ONE_ROW = 8


def remarking(check: Check, sentence: str) -> Check:
    """The check, with one more sentence beside its figure."""
    return replace(check, answer=replace(check.answer, remark=join(check.answer.remark, " ", sentence)))


def board(tiles: Sequence[Markup], **attributes: object) -> Markup:
    """Upright tiles, as large as the picture has room for."""
    rows = 1 if len(tiles) <= _MOST_IN_ONE_ROW else round(math.sqrt(len(tiles) / 4))
    columns = math.ceil(len(tiles) / rows)
    grid = tag("div", tiles, style=f"--rows:{rows};--columns:{columns}", **attributes)
    return tag("div", grid, class_="bl-board")


def at(moment: float) -> str:
    """The style of something that happens at `moment` of a playback, from 0 to 1."""
    return f"--at:{moment:.3f}"


class WatchedLesson(SimulatedLesson):
    """A lesson with one game, chosen by the seed, that plays out on screen."""

    @action
    def replay(self, _: str) -> None:
        self.memory["replays"] = self.memory.get("replays", 0) + 1

    def playback(self, another: str, *shown: Any) -> Markup:
        """A new key starts it again. A slider leaves the key alone, so that a drag shows each game's end."""
        key = self.seed, self.memory.get("replays"), self.memory.get("experiment")
        playing = tag("div", shown, class_="bl-playback", data_key=key)
        buttons = (
            self.button_to_call(another, self.new_seed, class_="bl-button bl-primary"),
            self.button_to_call("Replay", self.replay, class_="bl-button bl-replay"),
        )
        return join(playing, tag("div", buttons, class_="bl-row bl-centred", data_key="buttons"))
