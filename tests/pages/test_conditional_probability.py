import pytest

from tests.pages.screen import Screen

PATH = "conditional-probability"


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["P(A | B) = 20% ÷ 50% = 40%", "P(B | A) = 20% ÷ 30% = 66.67%", "**20 in 50**", "**1/5525**", "2/50"]),
        ({"picture": "given_b"}, ["A and B: 40%; A only: 0%; B only: 60%; Neither: 0%"]),
        ({"picture": "given_a"}, ["A and B: 66.67%; A only: 33.33%; B only: 0%"]),
        ({"b": 0, "picture": "given_b"}, ["Undefined", "P(A | B) is undefined", "P(B | A) = 0% ÷ 30% = 0%", "no area"]),
        ({"a": 0}, ["P(B | A) is undefined", "biology 0%"]),
        ({"both": 0.9}, ["replaced by the default", "not from 0% to 30%"]),
        ({}, [r"0.3 \times \frac{2}{3} = 0.2"]),
        ({"a": 0.1234567, "b": 0.7654321, "both": 0.1}, ["the chance of art is about **"]),
        ({"draws": 5}, ["5 aces in a row is **0**", "0/48"]),
        ({"kind": "hearts", "draws": 2}, ["**1/17**"]),
    ],
)
def test_shows(link, expected):
    screen = Screen(PATH, **link)
    text = screen.text + screen.html
    assert [phrase for phrase in expected if phrase not in text] == []


def test_the_overlap_cannot_be_dragged_into_the_impossible():
    screen = Screen(PATH, a=0.8, b=0.7, both=0.6)
    assert screen.edit("both", 0, part="thumb").page.both == 0.5
    assert screen.edit("both", 100, part="thumb").page.both == 0.7
    assert screen.edit("a", "10%").page.both == 0.1


@pytest.mark.parametrize("arrangement", ["independent", "disjoint", "nested"])
@pytest.mark.parametrize(("a", "b"), [(0.3, 0.5), (0.83, 0.71), ("1/3", "1/7"), (0.123456, 0.654321)])
def test_a_preset_gives_what_it_says(arrangement, a, b):
    assert f"events are {arrangement}" in Screen(PATH, a=a, b=b).edit("arrange", arrangement).text
