"""Lecture mode: one step of a lesson at a time, filling a projector's screen."""

from collections.abc import Iterator
from typing import Any

from bayes_core.charts.guessing import class_guesses, lettered_mistakes
from bayes_core.checks import BayesError
from bayes_core.formats import counted
from pages.shared import layout, prose
from pages.shared.lesson import Answer, Lesson
from pages.shared.markup import Markup, bold, join, note, tag
from pages.shared.page import Block
from pages.shared.polls import Poll
from pages.shared.sharing import Audience, qr_code


def stage(lesson: Lesson, audience: Audience, link: str) -> Iterator[Block]:
    """`link` leads to this lesson and its settings from the app's address."""
    try:
        if lesson.poll and lesson.step == "guesses":
            shown = _guesses(lesson, lesson.poll)
        elif lesson.poll and not lesson.poll.revealed:
            shown = _voting(lesson, lesson.poll, audience)
        elif lesson.step == "question":
            shown = _question(lesson, audience, link)
        elif lesson.step == "why":
            shown = layout.headline(lesson.answer()) + prose.render(layout.explanation(lesson))
        elif lesson.step == "check" and (check := lesson.check()):
            strip = tag("div", check.controls, class_="bl-strip")
            shown = join(layout.headline(check.answer), layout.picture(check.picture), strip)
        else:
            shown = layout.result(lesson)
    except BayesError as error:
        shown = note(str(error), problem=True)
    yield tag("div", layout.scene(lesson.panel(), shown), class_="bl-stage", data_step=lesson.step)


def _question(lesson: Lesson, audience: Audience, link: str) -> Markup:
    lesson.answer()  # With settings that have no answer, say so instead of asking for one.
    poll = lesson.quiz() and lesson.button_to_call("Open a poll", lesson.open_poll, class_="bl-button bl-primary")
    return join(
        tag("p", lesson.question(), class_="bl-question"),
        _invitation(audience, link, bold("Follow along, with these settings"), poll, lesson.complaint("open_poll")),
    )


def _voting(lesson: Lesson, poll: Poll, audience: Audience) -> Markup:
    tally = tag("p", tag("strong", len(poll.votes)), " guessed so far", role="status", data_refresh=True)
    reveal = lesson.button_to_set("Reveal", {"step": "guesses"}, class_="bl-button bl-primary")
    buttons = tag("div", reveal, lesson.button_to_call("Cancel the poll", lesson.close_poll), class_="bl-row")
    return join(
        tag("p", poll.question, class_="bl-question"),
        _invitation(audience, f"vote/{poll.code}", bold(poll.quiz.prompt), tally, buttons),
    )


def _invitation(audience: Audience, link: str, heading: Markup, *below: Any) -> Markup:
    url = audience.address + link
    warning = not audience.reachable and note(
        "Phones cannot join: this server only listens to this computer. Restart it with ",
        bold("bayes-lab --share"),
        ".",
    )
    beside = tag("div", heading, tag("a", url, href=url, target="_blank"), warning, below)
    return tag("div", qr_code(url), beside, class_="bl-invitation")


def _guesses(lesson: Lesson, poll: Poll) -> Markup:
    quiz = poll.quiz
    answer = Answer(
        f"The answer, and {counted(len(poll.votes), 'guess', 'guesses')}", quiz.show(quiz.truth), quiz.prompt
    )
    key = (
        tag("li", tag("b", letter, class_="bl-likelihood"), f" {quiz.show(value)}: {name}")
        for letter, (name, value) in lettered_mistakes(quiz).items()
    )
    below = tag("div", tag("ul", key), lesson.button_to_call("End the poll", lesson.close_poll), class_="bl-key")
    return join(layout.headline(answer), layout.picture(class_guesses(quiz, poll.guesses)), below)
