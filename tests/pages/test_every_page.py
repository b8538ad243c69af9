"""Generated from the table of pages and their control declarations."""

import random
import re

import plotly.graph_objects as go
import pytest

from pages.shared import catalog, prose
from pages.shared.controls import Text
from pages.shared.lesson import Lesson
from tests.pages.screen import Screen

every_page = pytest.mark.parametrize("path", [entry.path for entry in catalog.PAGES], ids=lambda path: path or "home")
every_lesson = pytest.mark.parametrize("path", [entry.path for entry in catalog.LESSONS if entry.path != "practice"])

JUNK = [
    "junk",
    "",
    "-1",
    "nan",
    "inf",
    "1e308",
    "1e999999999",
    "9" * 5000,
    "1/0",
    "0.5",
    "<b>x</b>",
    "\0",
    "٣",
    "[[1]]",
]
HOSTILE = "<i>x</i> ![a](b) $x$ =1+1"
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|np\.float64|Fraction\(\d+, \d+\)%)\b|(?<![\w.])-0(\.0+)?(?![\d.])")


def assert_sound(screen):
    prose = screen.text.partition("The code")[0]
    assert not NOT_A_NUMBER.search(re.sub("“.*?”", "", prose)), (screen.visit.link(), prose)


def own_controls(path):
    controls = catalog.BY_PATH[path].load().controls
    return {name: control for name, control in controls.items() if name not in Lesson.controls}


def set_to(screen, name, value):
    screen.visit.settings[name] = value
    screen.visit.settle()
    return screen


@every_page
def test_each_control_at_its_extremes(path):
    assert_sound(Screen(path))
    for name, control in own_controls(path).items():
        for value in control.extremes(Screen(path).page):
            for screen in set_to(Screen(path), name, value).views():
                assert_sound(screen)
                if name == "trials":
                    break  # No other picture depends on it, and a million trials take a while.


@every_page
def test_mixed_extremes_are_sound_and_travel_in_the_link(path):
    chance = random.Random(path)
    for _ in range(12):
        screen = Screen(path)
        for name, control in own_controls(path).items():
            if control.in_link and name != "trials" and chance.random() < 0.7:
                set_to(screen, name, chance.choice(control.extremes(screen.page)))
        for view in screen.views():
            assert_sound(view)
        reopened = Screen(path, **screen.visit.link())
        assert reopened.visit.notices == []
        assert reopened.html == screen.html


@every_page
def test_junk_in_a_link_is_accepted_or_named(path):
    defaults = Screen(path).page.settings
    for name, control in catalog.BY_PATH[path].load().controls.items():
        for junk in [*JUNK, ["1", "0"]] if control.in_link else []:
            screen = Screen(path, **{name: junk})
            if screen.visit.notices:
                assert name in screen.visit.notices[0]
                assert screen.page.settings == defaults
            elif not isinstance(control, Text) or junk not in ("nan", "inf"):
                assert_sound(screen)


@every_page
def test_typed_text_stays_text(path):
    for name in own_controls(path):
        for screen in Screen(path, **{name: HOSTILE}).edit(name, HOSTILE).views():
            assert "<i>x" not in screen.html
            assert "<i>x" not in str(screen.charts)
            assert "![a](b)" not in screen.markdown


@every_lesson
def test_every_chart_is_valid_plotly(path):
    for screen in Screen(path).views():
        for chart in screen.charts:
            assert go.Figure(chart).data


@every_lesson
def test_each_experiment_has_an_answer_and_code_that_runs(path, capsys):
    screen = Screen(path)
    assert 2 <= len(screen.page.experiments) <= 4
    for index in range(len(screen.page.experiments) + 1):
        if index:
            assert screen.edit("try_experiment", index - 1).page.experiments[index - 1].title in screen.text
        assert_sound(screen)
        assert not re.search(r"[*$\\#]", prose.render(screen.markdown).striptags())
        exec(screen.page.code(), {})
        assert capsys.readouterr().out


@every_lesson
def test_guess_first_hides_the_answer_until_a_guess(path):
    screen = Screen(path, guess=1)
    quiz, answer = screen.page.quiz(), screen.page.answer()
    assert quiz.distinct_mistakes()
    assert not screen.charts
    assert not screen.markdown
    assert f"<strong>{answer.value}" not in screen.html
    assert "Close" in screen.edit("commit_guess", float(quiz.truth)).text
    for name, value in quiz.distinct_mistakes().items():
        assert name in screen.edit("commit_guess", float(value)).text


@every_lesson
def test_a_lecture_steps_forwards_and_back(path):
    screen = Screen(path, lecture=1)
    assert "bl-answer" not in screen.html
    for step in list(screen.page.lecture_steps())[1:]:
        assert screen.edit("turn", "forward").page.step == step
        assert "bl-answer" in screen.html
    for _ in range(5):
        screen.edit("turn", "back")
    assert screen.page.step == "question"
