"""How a lesson's parts are arranged: the stage that follows a drag, and the sections below it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from bayes_core.checks import BayesError
from pages.shared import guess_first, listing
from pages.shared.lesson import Answer, Lesson
from pages.shared.markup import Markup, bold, button, join, note, tag
from pages.shared.page import Block


def stage(lesson: Lesson) -> Iterator[Block]:
    """The question, and the controls beside the answer and its picture."""
    question = tag("p", lesson.question(), class_="bl-question")
    try:
        shown = guess_first.prompt(lesson) if guess_first.hides_answer(lesson) else result(lesson)
    except BayesError as error:
        shown = note(str(error), problem=True)
    yield tag("div", question, scene(lesson.panel(), shown), class_="bl-stage")


def sections(lesson: Lesson) -> Iterator[Block]:
    """Why, check it, try this and the code."""
    if guess_first.hides_answer(lesson):
        return
    if has_answer(lesson):
        yield "## Why"
        yield explanation(lesson)
        yield from lesson.details()
        if check := lesson.check():
            yield tag("h2", "Check it") + scene(check.controls, headline(check.answer), picture(check.picture))
    if lesson.experiments:
        yield _experiments(type(lesson))
    if has_answer(lesson):
        yield tag("h2", "The code") + listing.python(lesson.code())


def until_refused(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks up to the first that has no answer, and then the reason."""
    try:
        yield from blocks
    except BayesError as error:
        yield note(str(error), problem=True)


def result(lesson: Lesson) -> Markup:
    answer = headline(lesson.answer())
    tabs = len(lesson.offered_views()) > 1 and Lesson.picture.segments(lesson.picture, lesson, "bl-tabs")
    try:
        drawn = getattr(lesson, lesson.picture)()
    except BayesError as error:
        drawn = note(str(error), problem=True)
    return join(answer, guess_first.feedback(lesson), _active_experiment(lesson), tabs, picture(drawn))


def explanation(lesson: Lesson) -> str:
    return f"{lesson.argument()}\n\n$$\n{lesson.formula()}\n$$"


def has_answer(lesson: Lesson) -> bool:
    try:
        lesson.answer()
    except BayesError:
        return False
    return True


def scene(controls: Markup, *shown: Any) -> Markup:
    return tag("div", tag("div", controls, class_="bl-panel"), tag("div", shown, class_="bl-shown"), class_="bl-scene")


def headline(answer: Answer) -> Markup:
    value = tag("p", tag("span", answer.label), " ", tag("strong", answer.value), role="status")
    return tag("div", value, tag("p", answer.remark), class_="bl-answer", data_key="answer")


def picture(drawing: Any) -> Markup:
    return tag("div", drawing, class_="bl-picture", data_key="picture")


@cache
def _experiments(lesson_class: type[Lesson]) -> Markup:
    cards = (
        button(
            [bold(experiment.title), tag("span", _notice(lesson_class, index))],
            [("try_experiment", "", str(index))],
            class_="bl-card",
            data_to_top=True,
        )
        for index, experiment in enumerate(lesson_class.experiments)
    )
    return tag("h2", "Try this") + tag("div", cards, class_="bl-cards")


@cache
def _notice(lesson_class: type[Lesson], index: int) -> str:
    experiment = lesson_class.experiments[index]
    return experiment.notice(lesson_class(**experiment.settings)) if callable(experiment.notice) else experiment.notice


def _active_experiment(lesson: Lesson) -> Markup | None:
    """The click scrolls the card out of sight, so its line on what to notice is repeated by the picture."""
    index = lesson.memory.get("experiment")
    if index is None or lesson.lecture:
        return None
    experiment = lesson.experiments[index]
    if type(lesson)(**experiment.settings).own_settings != lesson.own_settings:
        return None
    return note(bold(experiment.title), ". ", _notice(type(lesson), index))
