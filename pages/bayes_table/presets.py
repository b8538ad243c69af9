"""Classic problems. A story is told for as long as the table is exactly its own."""

from dataclasses import dataclass

from bayes_core.bayes_table import Table, make


@dataclass(frozen=True)
class Preset:
    label: str
    story: str
    table: Table
    ask: str = "1"
    caution: str = ""


BISCUITS = Preset(
    "Biscuits",
    "Bowl 1 holds 30 vanilla biscuits and 10 chocolate; bowl 2 holds 20 of each. "
    "You pick a bowl at random, take a biscuit without looking, and it is vanilla.",
    make(["Vanilla"], ["Bowl 1", "1/2", "30/40"], ["Bowl 2", "1/2", "20/40"]),
)
DICE = Preset(
    "Dice",
    "A box holds three dice, with 6, 8 and 12 sides. A friend takes one at random and rolls a 1, then a 7.",
    make(
        ["Rolls 1", "Rolls 7"],
        ["6 sides", "1", "1/6", "0"],
        ["8 sides", "1", "1/8", "1/8"],
        ["12 sides", "1", "1/12", "1/12"],
    ),
    ask="2",
)
TAXI = Preset(
    "Taxi",
    "A taxi leaves the scene of an accident. Of the city's taxis, 15% are blue and 85% green. "
    "A witness, who gets either colour right 80% of the time, says that it was blue.",
    make(["Says blue"], ["Blue taxi", "15%", "80%"], ["Green taxi", "85%", "20%"]),
)
TRAVEL = Preset(
    "Plane or car",
    "Suppose that a plane crashes with chance 0.001 and a car with chance 0.1. A plane crash always kills; a car "
    "crash kills with chance 0.1. A traveller, as likely to have flown as driven, has died in a crash.",
    make(["Death"], ["Plane", "0.001", "1.0"], ["Car", "0.1", "0.1"]),
    caution="The prior is each vehicle's share of crashes. The answer is the chance of the vehicle given a death. "
    "It compares safety only for equal amounts of travel.",
)
PRESETS = (BISCUITS, DICE, TAXI, TRAVEL)
