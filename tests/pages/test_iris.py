import re

import pytest

from pages.iris.controls import NAMES
from tests.pages.screen import Screen

CLOSE_CALL = 6.0, 2.9, 4.9, 1.6


def flower(*sizes, **link):
    return Screen("iris", **dict(zip(NAMES, sizes, strict=False)), **link)


@pytest.mark.parametrize(
    ("sizes", "link", "expected"),
    [
        ((), {}, ["versicolor 0.999963, virginica 3.74e-5, setosa 1.41e-57", "is in the training set", "44 of the 45"]),
        (CLOSE_CALL, {}, ["versicolor 0.6316, virginica 0.3684", "sepal length: ×1.73 for versicolor"]),
        (CLOSE_CALL, {"priors": "0.05,0.05,0.9"}, ["virginica 0.9130", "prior: ×18 for virginica"]),
        (("", "", 4.9, ""), {}, ["virginica 0.5438", "Given only petal length"]),
        (("",) * 4, {}, ["Only the priors", "versicolor 0.3524, virginica 0.3524, setosa 0.2952"]),
        (("",) * 4, {"train_on_all": 1}, ["setosa 0.3333", "flowers that it was trained on"]),
        ((6.1, 2.8, 4.7, 1.2), {}, ["held out from training: it is a versicolor"]),
        ((5.1, 3.5, 6.5, 0.2), {}, ["No verdict", "petal length points to virginica"]),
    ],
)
def test_shows(sizes, link, expected):
    text = flower(*sizes, picture="reasons", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_millimetres_get_no_verdict_in_any_view_until_one_click_converts_them():
    screen = flower(58, 27, 41, 10)
    for view in screen.views():
        assert "No verdict It resembles none of the three species, and looks like millimetres" in view.text
        assert "99.9" not in view.text
    assert screen.edit("convert").page.flower == [5.8, 2.7, 4.1, 1.0]


def test_a_pasted_row_fills_the_sliders_and_a_bad_one_changes_nothing():
    screen = flower().edit("paste", "5,1;3,5;;0,2")
    assert screen.page.answer().value == "setosa"
    assert "is not four sizes" in screen.edit("paste", "5,1 3,5 1,4").text
    assert screen.page.flower == [5.1, 3.5, None, 0.2]


def test_priors_are_typed_one_at_a_time():
    screen = flower(*CLOSE_CALL).edit("priors", "5", part="setosa")
    assert "Scaled to add up" in screen.text
    screen.edit("priors", "1/20", part="versicolor").edit("priors", "90%", part="virginica")
    assert "virginica 0.9130" in screen.text
    assert "Scaled to add up" not in screen.text
    assert "not from 0% to 100%" in screen.edit("priors", "-5", part="setosa").text


def test_a_held_out_flower_can_be_tried():
    assert "was held out from training" in flower().edit("pick_real").text


def test_a_size_that_was_left_out_is_offered_back():
    screen = Screen("iris", sepal_length=6.3)
    assert "6.3" in screen.html
    fill_in = re.search(r'data-edits="([^"]*)" aria-label="Fill in', screen.edit("sepal_length").html)
    assert "6.3" in fill_in[1]
