import pytest

from tests.pages.screen import Screen


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["P(positive) = 0.01098", "11/122 = 9.02%", "Of 100,000 people", "99 sick and 999 healthy"]),
        ({"results": "pp"}, ["sick 90.75%", "assumed to err independently"]),
        ({"results": "pn"}, ["Chance that you are sick 0.1%"]),
        ({"results": " -"}, ["positive, then negative"]),
        ({"prevalence": 0.01, "sensitivity": 0.8, "specificity": 0.904}, ["sick 7.76%", "about 103 would"]),
        ({"prevalence": 0, "specificity": 1}, ["This cannot happen", "nobody tests positive"]),
        ({"prevalence": 0.01, "sensitivity": 1, "specificity": 1}, ["1 sick and 0 healthy. That is you."]),
        ({"trials": 1}, ["None yet"]),
    ],
)
def test_shows(link, expected):
    text = Screen("medical-test", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_results_can_be_added_flipped_and_removed():
    screen = Screen("medical-test")
    for _ in range(7):
        screen.edit("results", part="add")
    assert screen.edit("results", 1, part="flip").page.results == "+-+++"
    for _ in range(7):
        screen.edit("results", part="remove")
    assert screen.page.results == "+"
