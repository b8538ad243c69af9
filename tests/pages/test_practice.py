import re
from urllib.parse import parse_qs, urlsplit

import pytest
from markupsafe import Markup

from bayes_core import practice
from bayes_core.formats import decimal, number, percent
from pages.practice import printing
from pages.practice.progress import MOST_REMEMBERED
from pages.shared import layout
from pages.shared.markup import join
from tests.pages.screen import Screen


def mistake(screen, index=0):
    return list(screen.page.problem.mistakes.items())[index]


@pytest.mark.parametrize("kind", practice.KINDS)
def test_every_link_opens_the_lesson_on_the_answer(kind):
    for seed in range(30):
        screen = Screen("practice", kinds=kind, seed=seed)
        answer = screen.page.problem.answer
        link = urlsplit(Markup(re.search(r'href="\./([^"]*)"', screen.edit("submit", answer).html)[1]).unescape())
        lesson = Screen(link.path, **parse_qs(link.query))
        assert lesson.visit.notices == []
        shown = set(re.findall(r"\d+(?:\.\d+)?%?", Markup(join(layout.result(lesson.page))).striptags()))
        forms = {number(answer), percent(answer), decimal(answer)} if answer <= 1 else {number(answer)}
        if "lift" in screen.page.problem.question and link.path == "baskets":
            forms.add(number(answer, digits=3))
        assert shown & forms, (link, forms)


def test_wrong_answers_get_the_diagnosis_then_the_hint_then_the_solution():
    screen = Screen("practice", kinds="diagnostic")
    problem = screen.page.problem
    for index, expected in enumerate([(False, False), (True, False), (False, True)], 2):
        name, value = mistake(screen, index)
        text = screen.edit("submit", value).edit("submit", value).text
        assert name in text
        assert (problem.hint in text, problem.written_answer in text) == expected
    assert "needs work 0/1" in screen.edit("submit", problem.answer).text


def test_only_an_unaided_first_answer_scores():
    screen = Screen("practice", kinds="total", size=3, fixed=1)
    assert "is not a number" in screen.edit("submit", "<i>x</i>").text
    screen.edit("submit", screen.page.problem.answer).edit("number", 2).edit("ask_for_help")
    screen.edit("submit", screen.page.problem.answer).edit("number", 3)
    text = screen.edit("submit", screen.page.problem.answer).text
    assert "Total probability 2/3" in text
    assert "You got 2 of 3 right" in text
    assert screen.edit("number", 4).page.number == 3


def test_a_fixed_set_does_not_ask_for_choices_that_it_has_locked():
    assert "Choose the kinds" in Screen("practice").text
    assert "Choose the kinds" not in Screen("practice", fixed=1).text


def test_a_solution_brackets_the_fractions_that_it_divides():
    last_steps = " ".join(problem.solution[-1] for problem in practice.problem_set(1, 20, ["naive-bayes"]))
    assert ") ÷ (" in last_steps
    assert not re.search(r"/\d+ ÷|÷ \d+/", last_steps)


def test_kinds_are_chosen_one_by_one_and_take_turns():
    screen = Screen("practice").edit("kinds", "map", part="flip").edit("kinds", "loss", part="flip")
    assert screen.visit.link()["kinds"] == "loss_map"
    assert [screen.edit("number", number).page.key[0] for number in (1, 2, 3)] == ["loss", "map", "loss"]


def test_memory_is_bounded():
    progress = Screen("practice").page.progress
    for place in range(2 * MOST_REMEMBERED):
        progress.ask_for_help(("map", 1, place))
    assert (len(progress.attempts), progress.tried["map"]) == (MOST_REMEMBERED, 2 * MOST_REMEMBERED)


def test_the_worksheet_is_the_linked_set_and_only_the_key_has_answers():
    problems = practice.problem_set(seed=7, size=12)
    sheet, key = printing.worksheet(problems, "Set 7"), printing.answer_key(problems, "Set 7", "http://127.0.0.1/")
    sheet_text, key_text = Markup(sheet).striptags(), Markup(key).striptags()
    for place, problem in enumerate(problems, 1):
        assert problem.question in Screen("practice", seed=7, size=12, fixed=1, number=place).text
        assert problem.question in sheet_text
        assert f"Answer: {problem.written_answer}" in key_text
        assert problem.solution[-1] not in sheet_text
    assert not re.search(r"<script|<link|src=|url\(|@import", sheet + key)
