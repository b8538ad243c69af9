import json
import re

import pytest
from markupsafe import Markup

from bayes_core import bayes_table
from pages.bayes_table.presets import DICE, TAXI, TRAVEL
from tests.pages.screen import Screen
from tests.pages.test_every_page import HOSTILE

PATH = "bayes-table"


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["Bowl 1 60%", "1/2 0.5 3/4 0.75 3/8 0.375 3/5 0.6", "**375 in 625**", r"\begin{tabular}"]),
        ({"table": "Says blue~Blue_15_80%~Green_85_1/5"}, ["12/29", "add up to 100, so each is divided"]),
        ({"table": bayes_table.write(TAXI.table)}, ["A taxi leaves", "Exactly 12/29"]),
        ({"table": bayes_table.write(DICE.table), "ask": 2, "picture": "steps"}, ["1/3 0.3333 1/3 0.3333 9/13"]),
        (
            {"table": bayes_table.write(TRAVEL.table), "picture": "odds"},
            ["0.001 : 0.01 1 : 10", "1 to 10", "Exactly 1/11", "vehicle given a death", "equal amounts of travel"],
        ),
        ({"table": "E~A_1_1e-12~B_1_3e-12"}, [r"(5 \times 10^{-13}) \div (2 \times 10^{-12})"]),
        ({"table": "E~A_1_0.5~B_2_0.5~C_3_1~D_1_1~F_1_0", "picture": "odds"}, ["B 2 0.5 1 2", "C 3 1 3 6", "1 to 10"]),
        ({"table": "E~A_1_0~B_1_0"}, ["This cannot happen"]),
        ({"table": "E~A_1_1~B_1_1"}, ["unchanged from a prior of 50%"]),
    ],
)
def test_shows(link, expected):
    text = Screen(PATH, **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_edits_travel_in_the_link():
    screen = Screen(PATH).edit("table", part="add-row").edit("table", part="add-observation")
    screen.edit("table", "Choc", part="observation 1").edit("table", "25%", part="cell 2 3")
    screen.edit("table", part="drop-observation 0").edit("table", part="drop-row 1")
    assert screen.visit.link()["table"] == "Choc~Bowl 1_1/2_30/40~Hypothesis 3_1/2_25%"
    assert Screen(PATH, **screen.visit.link()).page.answer().value == "75%"


def test_a_bad_cell_is_named_and_the_rest_stays():
    screen = Screen(PATH).edit("table", "Red", part="cell 0 0").edit("table", "75", part="cell 0 2")
    assert "under “Red” cannot be “75”" in screen.text
    assert screen.page.table.rows[0] == ("Red", "1/2", "30/40")
    assert "has been removed" in screen.edit("table", "1", part="cell 7 1").text


def test_the_table_stops_at_its_limits():
    screen = Screen(PATH)
    for part, size in ("add-", (20, 10)), ("drop-", (2, 1)):
        for _ in range(25):
            for what in "row", "observation":
                screen.edit("table", part=part + what + " 0" * (part == "drop-"))
        assert (len(screen.page.table.rows), len(screen.page.table.observations)) == size


def test_the_question_stays_with_its_hypothesis_when_a_row_goes():
    screen = Screen(PATH, table=bayes_table.write(DICE.table), ask=2)
    edits = re.search(r'data-edits="([^"]*)" aria-label="Remove hypothesis 1"', screen.html)[1]
    screen.visit.apply(json.loads(Markup(edits).unescape()))
    assert screen.page.hypothesis == "8 sides"


def test_names_stay_text(capsys):
    named = Screen(PATH).edit("table", HOSTILE, part="cell 0 0").edit("table", HOSTILE, part="observation 0")
    for screen in named.views():
        assert HOSTILE in screen.text
        assert "<i>x" not in screen.html + str(screen.charts)
        assert "![a](b)" not in screen.markdown
    exec(named.page.code(), {})
    assert capsys.readouterr().out.startswith("3/5 2/5 5/8")
