"""Guess first: the answer stays hidden until the student has committed to one or asks to see."""

from bayes_core.charts.guessing import guess_beside_truth
from pages.shared.lesson import Lesson
from pages.shared.markup import Markup, tag, text_box


def hides_answer(lesson: Lesson) -> bool:
    return lesson.guess and not lesson.lecture and "guess" not in lesson.memory


def prompt(lesson: Lesson) -> Markup:
    lesson.answer()  # With settings that have no answer, say so instead of asking for one.
    quiz = lesson.quiz()
    reveal = lesson.button_to_call("Just show me", lesson.reveal)
    if quiz is None:
        return tag("div", tag("p", "What do you expect? Decide before you look."), reveal, class_="bl-guess")
    box = text_box("commit_guess", aria_label="Your guess")
    commit = tag("button", "Commit my guess", class_="bl-button bl-primary")
    return tag(
        "div",
        tag("p", quiz.prompt),
        tag("form", box, commit, reveal, class_="bl-row"),
        lesson.complaint("commit_guess"),
        tag("small", quiz.hint),
        class_="bl-guess",
    )


def feedback(lesson: Lesson) -> Markup | None:
    """The guess beside the truth, for as long as the question is the one that was guessed at."""
    if not lesson.guess or lesson.lecture:
        return None
    again = lesson.button_to_call("Guess again", lesson.guess_again)
    quiz, guess = lesson.memory["guess"] or (None, 0.0)
    if quiz is None or quiz != lesson.quiz():
        return tag("div", again, class_="bl-feedback")
    return tag("div", guess_beside_truth(quiz, guess), tag("p", quiz.verdict(guess)), again, class_="bl-feedback")
