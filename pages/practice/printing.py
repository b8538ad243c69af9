"""The worksheet and its answer key: each one HTML file that needs no script, font or network."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from bayes_core.practice import Problem
from pages.shared.markup import Markup, bold, join, tag

_STYLE = Markup("""
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.45 Georgia, serif; }
h1 { font-size: 1.5em; }
p { margin: 0.4em 0; }
ol > li { margin-top: 1.5em; break-inside: avoid; }
.answer { margin-top: 6em; text-align: right; }
@media print { body { margin: 0 auto; } a { display: none; } }
""")


def worksheet(problems: Sequence[Problem], name: str) -> str:
    items = (
        [tag("p", problem.question), tag("p", "Answer: ", "_" * 18, f" {problem.unit or ''}", class_="answer")]
        for problem in problems
    )
    opening = [
        tag("p", "Name: ", "_" * 40),
        tag("p", "Show your working. Give a fraction, or round to three significant figures."),
    ]
    return _document(f"Worksheet: {name}", opening, items)


def answer_key(problems: Sequence[Problem], name: str, address: str) -> str:
    items = (
        [
            tag("p", problem.question),
            solution(problem),
            tag("p", tag("i", "Wrong answers to look for")),
            tag("ul", (tag("li", f"{problem.show(value)}: {why}") for why, value in problem.mistakes.items())),
            tag(
                "a",
                "Open the lesson with these numbers",
                href=f"{address}{problem.lesson}?{urlencode(problem.settings)}",
            ),
        ]
        for problem in problems
    )
    return _document(f"Answer key: {name}", [], items)


def solution(problem: Problem) -> Markup:
    return join((tag("p", step) for step in problem.solution), tag("p", bold("Answer: ", problem.written_answer)))


def _document(title: str, opening: Sequence[Markup], items: Iterable[Sequence[Markup]]) -> str:
    head = Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')
    body = tag("body", tag("h1", title), opening, tag("ol", (tag("li", item) for item in items)))
    page = tag("html", tag("head", head, tag("title", title), tag("style", _STYLE)), body, lang="en")
    return f"<!doctype html>\n{page}"
