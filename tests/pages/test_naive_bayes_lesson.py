import html
import re
from urllib.parse import parse_qs

import pytest

from tests.pages.screen import Screen

PETALS = {"features": "petal_length,petal_width", "seed": 0}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, [r"\frac{44}{45} = 0.9778", "0.2952, 0.3524 and 0.3524, and not the whole set's 1/3", "def log_density"]),
        ({}, ["length 4.96451613", "width 3.37741935", "length 1.46451613", "width 0.2483871 "]),
        ({}, ["length 0.1119667 ", "width 0.13658689", "length 0.03325702", "width 0.01152966"]),
        ({}, ["agrees on every verdict", "gets 0 and 0", "98.17%"]),
        ({"picture": "errors"}, ["44 of 45 right. 1 versicolor called virginica."]),
        (PETALS | {"standardise": 1}, ["Accuracy 97.78%", "standard units"]),
        (PETALS, ["Accuracy 97.78%"]),
        ({"picture": "splits"}, ["from 86.67% to 100%, with a mean of 95.34%"]),
        ({"picture": "independence"}, ["they reach 0.86"]),
        ({"picture": "twice"}, ["from 91.51% to 95.91%"]),
        ({"picture": "rivals"}, ["GaussianNB, 44 of 45", "Logistic regression", "neighbours", "Decision tree"]),
    ],
)
def test_shows(link, expected):
    text = Screen("naive-bayes", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize("link", [{}, PETALS | {"boost": 200, "test_share": 0.5, "standardise": 1}])
def test_a_wrongly_named_flower_opens_with_the_same_verdict(link):
    screen = Screen("naive-bayes", picture="errors", **link)
    queries = re.findall(r'href="\./iris\?([^"]*)"', screen.html)
    assert queries
    for query, miss in zip(queries, screen.page.result.misses, strict=True):
        found = Screen("iris", **parse_qs(html.unescape(query), keep_blank_values=True)).page.found
        assert found.verdict == [miss.called]
        assert max(found.explanation.posterior) == pytest.approx(miss.confidence)


def test_the_last_measurement_cannot_be_taken_away():
    screen = Screen("naive-bayes", **PETALS).edit("features", "petal_width", part="flip")
    assert "Keep at least one" in screen.edit("features", "petal_length", part="flip").text
    assert screen.page.features == ("petal_length",)
