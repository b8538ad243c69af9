"""Practice: endless problems that name the mistake behind a wrong answer, and fixed sets for a class."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from bayes_core import practice
from pages.practice import printing
from pages.practice.kinds import Kinds
from pages.practice.progress import Help, Key, Progress
from pages.shared import catalog, layout, sharing
from pages.shared.controls import Toggle
from pages.shared.listing import listing
from pages.shared.markup import Markup, bold, join, link, note, tag, text_box
from pages.shared.page import Block, Page, Settings, action, computed
from pages.shared.sliders import Count, Seed, linear

PATH = "practice"
MOST_IN_A_SET, MOST_PROBLEMS = 50, 1_000_000


class Practice(Page):
    kinds = Kinds("What to practise", (), hint="with how many you got right first time")
    seed = Seed()
    size = Count("Problems in the set", 9, linear(1, MOST_IN_A_SET), live=False)
    fixed = Toggle("A fixed set", False)
    number = Count("Problem", 1, (1, MOST_PROBLEMS), high=lambda page: page.last)

    @property
    def last(self) -> int:
        return self.size if self.fixed else MOST_PROBLEMS

    @property
    def progress(self) -> Progress:
        progress: Progress = self.memory.setdefault("progress", Progress())
        return progress

    def key_at(self, number: int) -> Key:
        return practice.kind_at(number, self.kinds), self.seed, number

    @property
    def key(self) -> Key:
        return self.key_at(self.number)

    @computed
    def problem(self) -> practice.Problem:
        return practice.problem(*self.key)

    @action
    def submit(self, text: str) -> None:
        self.progress.answer(self.key, text.strip(), self.problem.mark(text))

    @action
    def ask_for_help(self, _: str) -> None:
        self.progress.ask_for_help(self.key)

    @action
    def new_problems(self, _: str) -> Settings:
        return {"seed": Seed.other_than(self.seed), "number": 1}

    def body(self) -> Iterator[Block]:
        if self.fixed:
            onwards = self.button_to_set("Leave this set", {"fixed": False})
        else:
            onwards = self.button_to_call("New problems", self.new_problems)
        panel = join(self.show("kinds"), tag("div", onwards, tag("small", f"Seed {self.seed}"), class_="bl-row"))
        yield tag("div", layout.scene(panel, self._exercise()), class_="bl-practice")
        if self.fixed:
            yield tag("h2", "Share or print this set")
        else:
            yield join(
                tag("h2", "Set these for a class"),
                tag("p", "Choose the kinds above and how many. Everyone who opens the link gets the same problems."),
                tag("div", self.show("size"), class_="bl-panel bl-set-size"),
            )
        yield from self._hand_out()

    def _exercise(self) -> Markup:
        problem, attempt = self.problem, self.progress.attempt(self.key)
        finished = attempt.help == Help.SOLUTION
        # Keyed, so that what was typed for one problem does not linger in the next.
        box = text_box(
            "submit",
            value=attempt.typed,
            readonly=finished,
            aria_label="Your answer",
            data_key=str(self.key),
        )
        form = tag(
            "form",
            box,
            tag("span", problem.unit, hidden=not problem.unit),
            tag("button", "Check", class_="bl-button bl-primary", disabled=finished),
            self.button_to_call(
                "Hint" if attempt.help < Help.HINT else "Show the solution", self.ask_for_help, disabled=finished
            ),
            class_="bl-row",
        )
        verdict = attempt.mark and tag("p", attempt.mark.message, class_="bl-mark", data_right=attempt.mark.right)
        feedback = [
            self.complaint("submit"),
            verdict,
            attempt.help == Help.HINT and note(bold("Hint. "), problem.hint),
            finished and self._solution(),
            finished and self.fixed and self.number == self.last and self._score(),
        ]
        return join(
            self._heading(finished),
            tag("p", problem.question, class_="bl-exercise"),
            form,
            tag("small", problem.how_to_answer),
            tag("div", feedback, class_="bl-marking", aria_live="polite"),
        )

    def _heading(self, finished: bool) -> Markup:
        kind, _, number = self.key
        place = f"Problem {number}" + f" of {self.size}" * self.fixed
        return tag(
            "div",
            tag("p", bold(place), " ", tag("small", practice.KINDS[kind].label)),
            self.button_to_set("← Back", {"number": number - 1}, disabled=number == 1),
            self.button_to_set(
                "Next →",
                {"number": number + 1},
                disabled=number == self.last,
                class_="bl-button bl-primary" if finished else "bl-button",
            ),
            class_="bl-row bl-place",
        )

    def _solution(self) -> Markup:
        problem = self.problem
        title = catalog.BY_PATH[problem.lesson].title
        onwards = link(f"See these numbers in the lesson: {title} →", problem.lesson, problem.settings)
        return tag("div", printing.solution(problem), tag("p", onwards), class_="bl-solution")

    def _score(self) -> Markup:
        right = sum(self.progress.attempt(self.key_at(number)).right_unaided for number in range(1, self.size + 1))
        return note("That was the last one. You got ", bold(f"{right} of {self.size}"), " right first time.")

    def _hand_out(self) -> Iterator[Block]:
        """The files are functions, so that they are made only when someone asks for one."""
        audience = sharing.current_audience(PATH)
        address, seed, size, kinds = audience.address, self.seed, self.size, self.kinds
        settings = {"kinds": Practice.kinds.write(kinds), "seed": seed, "size": size, "fixed": 1}
        name = f"Bayes Lab, set {seed}"
        files = {
            "worksheet": lambda: printing.worksheet(practice.problem_set(seed, size, kinds), name),
            "answer key": lambda: printing.answer_key(practice.problem_set(seed, size, kinds), name, address),
        }
        yield tag("div", listing(f"{address}{PATH}?{urlencode(settings)}"), class_="bl-set-link")
        if not audience.reachable:
            yield "This link opens on this computer only. For your network, start with `bayes-lab --share`."
        yield partial(_offer_downloads, seed, files)


def _offer_downloads(seed: int, files: Mapping[str, Callable[[], str]]) -> None:
    with st.container(horizontal=True):
        for label, make in files.items():
            file_name = f"set-{seed}-{label.replace(' ', '-')}.html"
            st.download_button(f"Download the {label}", make, file_name, "text/html", key=label, on_click="ignore")
