"""One flight on a seat map. Each part is given the moment at which it happens, and the style sheet plays them."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pages.shared.games import at
from pages.shared.markup import Markup, bold, tag

_PITCH, _AISLE, _WALL = 10, 7, 4
_SHORTEST = 90  # so that a plane with two seats still looks like one
_BOARDED = 0.9  # the moment by which everyone is seated
_FRAMES = 40  # passengers who sit down together share one element


class Cabin:
    """`taken` is the seat of each passenger who chose at random, in boarding order."""

    def __init__(self, seats: int, taken: Mapping[int, int], you: int) -> None:
        self.seats, self.taken, self.you = seats, taken, you
        self.choosers = list(taken)
        self.abreast = 2 * max(1, round(math.sqrt(seats / 12)))
        self.rows = math.ceil(seats / self.abreast)
        self.length = max(self.rows * _PITCH, _SHORTEST)
        self.radius = (self.abreast * _PITCH + _AISLE) / 2 + _WALL
        self.badge = max(4.9, self.length / 48)
        self.hop = min(0.13, 0.65 / len(taken))

    def moment(self, passenger: int) -> float:
        """When a passenger reaches their row: the queue moves steadily, and waits for each one who has to choose."""
        queueing = _BOARDED - self.hop * len(self.taken)
        return queueing * (passenger - 1) / self.seats + self.hop * bisect_left(self.choosers, passenger)

    def position(self, seat: int) -> tuple[float, float]:
        row, across = divmod(seat - 1, self.abreast)
        offset = (across - (self.abreast - 1) / 2) * _PITCH
        return (row + 0.5) * self.length / self.rows, offset + math.copysign(_AISLE / 2, offset)

    def drawing(self) -> Markup:
        width = self.length + 2 * self.radius + 4
        misplaced = sum(passenger != seat for passenger, seat in self.taken.items())
        height = 2 * self.radius + 6 * self.badge
        return tag(
            "svg",
            self._fuselage(),
            tag("path", d=self._dots(range(1, self.seats + 1)), class_="bl-seats"),
            self._in_own_seats(),
            self._label(1, "Drunk's seat"),
            self._label(self.you, "Your seat"),
            [self._move(passenger, seat) for passenger, seat in self.taken.items() if passenger != seat],
            [self._badge(seat) for seat in sorted({*self.taken, self.you})],
            viewBox=f"{(self.length - width) / 2:g} {-height / 2:g} {width:g} {height:g}",
            style=f"font-size:{self.badge:.1f}px;--pace:{1 / self.hop:.1f}",
            class_="bl-cabin",
            role="img",
            aria_label=f"A seat map with {misplaced} passengers in a wrong seat.",
        )

    def story(self) -> Markup:
        """The chain of displaced passengers in words, which appear as it grows."""
        steps = [
            tag("span", self._step(passenger, seat), style=at(self.moment(passenger)))
            for passenger, seat in self.taken.items()
        ]
        ending = "Your seat was taken." if self.you in self.taken else "You get your own seat."
        return tag("p", steps, tag("span", bold(ending), style=at(_BOARDED)), class_="bl-story bl-hops")

    def _step(self, passenger: int, seat: int) -> str:
        if passenger == 1:
            return "The drunk takes the right seat, by luck. " if seat == 1 else f"The drunk takes seat {seat}"
        who = "you take" if passenger == self.you else f"{'passenger ' * (passenger == self.taken[1])}{passenger} takes"
        return f" → {who} {seat}" + ", the drunk's. " * (seat == 1)

    def _fuselage(self) -> Markup:
        end, r = self.length, self.radius
        nose = f"M0 {r}C{-r * 0.7} {r} {-r} {r * 0.3} {-r} 0S{-r * 0.7} {-r} 0 {-r}"
        tail = f"H{end}Q{end + r * 0.4} {-r} {end + r} {-r * 0.25}V{r * 0.25}Q{end + r * 0.4} {r} {end} {r}Z"
        reach = 3 * self.badge
        wings = "".join(
            f"M{end * 0.33:g} {side * r}l{reach * 0.9:g} {side * reach:g}H{end * 0.6 + reach * 0.9:g}"
            f"L{end * 0.6 + reach * 0.6:g} {side * r}Z"
            for side in (-1, 1)
        )
        return tag("g", tag("path", d=wings, class_="bl-wings"), tag("path", d=nose + tail, class_="bl-fuselage"))

    def _dots(self, seats: Iterable[int]) -> str:
        """Lines of no length, whose caps draw as squares or discs."""
        return "".join("M{:g} {:g}h0".format(*self.position(seat)) for seat in seats)

    def _in_own_seats(self) -> Iterator[Markup]:
        frames = defaultdict(list)
        for passenger in range(2, self.seats + 1):
            if passenger not in self.taken:
                frames[math.ceil(self.moment(passenger) * _FRAMES)].append(passenger)
        for frame, passengers in frames.items():
            yield tag("path", d=self._dots(passengers), class_="bl-seated", style=at(frame / _FRAMES))

    def _move(self, passenger: int, seat: int) -> Markup:
        """An arrow from a passenger's own seat to the one they take."""
        start, end = (complex(*self.position(place)) for place in (passenger, seat))
        way = (end - start) / abs(end - start)
        bend = (start + end) / 2 - 1j * way * max(abs(end - start) * 0.18, 3.6 * self.badge)
        heading = (end - bend) / abs(end - bend) * self.badge
        tip = end - heading
        barbs = tip - heading * (0.7 + 0.32j), tip - heading * (0.7 - 0.32j)
        return tag(
            "g",
            tag("path", d="M{}Q{} {}".format(*map(_point, (start, bend, tip - heading / 2))), pathLength=1),
            tag("path", d="M{}L{} {}Z".format(*map(_point, (tip, *barbs)))),
            class_="bl-move",
            style=at(self.moment(passenger)),
        )

    def _badge(self, seat: int) -> Markup:
        """A numbered seat, which fills when someone sits in it."""
        sitter = next((passenger for passenger, chosen in self.taken.items() if chosen == seat), seat)
        x, y = self.position(seat)
        return tag(
            "g",
            tag("circle", cx=x, cy=y, r=self.badge),
            tag("text", seat, x=x, y=y),
            class_="bl-badge" + " bl-wrong" * (sitter != seat) + " bl-marked" * (seat in (1, self.you)),
            style=at(self.moment(sitter) + self.hop * 0.8 * (sitter in self.taken)),
        )

    def _label(self, seat: int, name: str) -> Markup:
        x, y = self.position(seat)
        beside_drunk = x - self.position(1)[0] < 8 * self.badge
        side = -1 if seat == 1 or (y < 0 and not beside_drunk) else 1
        leader = f"M{x:g} {y + side * self.badge:g}V{side * (self.radius + self.badge * 0.7):g}"
        text = tag("text", name, x=x, y=side * (self.radius + self.badge * 1.6))
        return tag("g", tag("path", d=leader), text, class_="bl-callout")


def _point(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
