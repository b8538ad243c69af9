import pytest

from pages.shared.markup import Markup, tag
from pages.shared.page import Page
from pages.shared.sliders import Count, OptionalSlider, Probability, linear, logarithmic
from pages.shared.visit import Visit
from tests.pages.screen import Screen


class Urn(Page):
    balls = Count("Balls", 30, linear(1, 100))
    red = Count("Red", 10, linear(0, 100), high=lambda urn: urn.balls)
    width = OptionalSlider("Width", 5.8, linear(0, 8, 0.1), unit="cm")
    chance = Probability("Chance", 0.5)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("width", "5,9", 5.9),
        ("width", "6 cm", 6),
        ("width", " ", None),
        ("chance", "0.15%", 0.0015),
        ("chance", "1/1000", 0.001),
    ],
)
def test_typed_values(name, text, value):
    visit = Visit(Urn)
    visit.apply([(name, "", text)])
    assert getattr(visit.page(), name) == value


@pytest.mark.parametrize("chance", [1 / 3, 1e-9, 0.9999999, 0.123456789, 0.07, 0, 1])
def test_what_the_box_shows_can_be_typed_back(chance):
    assert Urn.chance.read(Urn.chance.display(chance), None) == chance


def test_a_refused_value_is_explained_and_other_input_stays():
    screen = Screen("medical-test").edit("sensitivity", "80%").edit("prevalence", "15")
    assert "“15” is more than 1. For a percentage, add the % sign." in screen.text
    assert (screen.page.prevalence, screen.page.sensitivity) == (0.001, 0.8)


def test_a_limit_follows_another_control_and_dragging_back_restores():
    visit = Visit(Urn)
    visit.apply([("balls", "thumb", "3")])
    assert (visit.page().balls, visit.page().red) == (4, 4)
    visit.apply([("balls", "thumb", "49")])
    assert visit.page().red == 10


def test_a_link_is_checked_against_the_limits_that_it_sets():
    visit = Visit(Urn)
    visit.open({"red": ["50"], "balls": ["40"]})
    assert visit.notices == ["The link's red was replaced by the default. “50” is not from 0 to 40."]


def test_reset_keeps_only_the_modes():
    screen = Screen("medical-test", prevalence=0.2, guess=1).edit("reveal").edit("reset")
    assert screen.visit.link() == Screen("medical-test", guess=1).visit.link()
    assert not screen.charts


def test_only_actions_can_be_called():
    assert "no control called" in Screen("medical-test").edit("code").visit.complaints["code"]


def test_markup_escapes_all_but_markup():
    assert tag("p", "<", [Markup("<br>"), None], title='"') == '<p title="&quot;">&lt;<br></p>'


def test_every_step_of_a_count_changes_it():
    assert Count("Trials", 1, logarithmic(1, 10)).stops == list(range(1, 11))


def test_switching_guess_first_on_again_hides_the_answer():
    assert not Screen("medical-test", guess=1).edit("reveal").edit("guess", 0).edit("guess", 1).charts


def test_a_mistake_near_the_answer_is_still_named():
    screen = Screen("exam-tickets", guess=1, watch=1, place=2, gone=1)
    assert "leaves out the draws that you saw" in screen.edit("commit_guess", "1/3").text
    assert "Close" in screen.edit("commit_guess", "31%").text


def test_the_lowest_prevalence_is_written_out():
    assert "affects 0.0001% of people" in Screen("medical-test", prevalence=1e-6).text
