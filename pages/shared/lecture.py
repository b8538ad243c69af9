"""Lecture mode: one step of a lesson at a time, filling a projector's screen."""

from collections.abc import Iterator

from bayes_core.checks import BayesError
from pages.shared import layout
from pages.shared.lesson import Lesson
from pages.shared.markup import Markup, join, note, tag
from pages.shared.page import Block


def stage(lesson: Lesson, beside_question: Markup) -> Iterator[Block]:
    controls, explanation = lesson.panel(), ""
    try:
        lesson.answer()
        if lesson.step == "question":
            shown = join(tag("p", lesson.question(), class_="bl-question"), beside_question)
        elif lesson.step == "why":
            shown, explanation = layout.headline(lesson.answer()), layout.explanation(lesson)
        elif lesson.step == "check" and (check := lesson.check()):
            strip = tag("div", check.controls, class_="bl-strip")
            shown = join(layout.headline(check.answer), layout.picture(check.picture), strip)
        else:
            shown = layout.result(lesson)
    except BayesError as error:
        shown = note(str(error), problem=True)
    yield tag("div", layout.scene(controls, shown), class_="bl-stage", data_step=lesson.step)
    if explanation:
        yield explanation
