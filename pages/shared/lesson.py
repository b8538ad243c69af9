"""What a lesson consists of. A lesson page fills in these parts, and `layout` arranges them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from bayes_core.charts import Chart
from bayes_core.charts.simulation import convergence
from bayes_core.formats import count, percent
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.shared.controls import Choice, Toggle
from pages.shared.markup import Markup, join, tag
from pages.shared.page import Block, Page, Settings, action, computed
from pages.shared.polls import POLLS, Poll
from pages.shared.sliders import Count, Seed, logarithmic

Picture = Chart | Markup
View = TypeVar("View", bound=Callable[[Any], Picture])
LECTURE_STEPS = {"question": "Question", "guesses": "Guesses", "answer": "Answer", "why": "Why", "check": "Check"}


@dataclass(frozen=True)
class Answer:
    """The headline: what was asked, its value, and a sentence about it."""

    label: str
    value: str
    remark: str | Markup = ""


@dataclass(frozen=True)
class Check:
    """A simulation or other test of the answer."""

    controls: Markup
    answer: Answer
    picture: Picture


@dataclass(frozen=True)
class Experiment:
    """One click that changes `settings` from the defaults. `notice` may be a function of the lesson with them."""

    title: str
    notice: str | Callable[[Any], str]
    settings: Settings = field(default_factory=dict)


def view(label: str) -> Callable[[View], View]:
    """Offer a method's picture as a tab. The first is the main picture, and only the one shown is computed."""

    def mark(method: View) -> View:
        method.view_label = label  # type: ignore[attr-defined]
        return method

    return mark


class Lesson(Page, ABC):
    views: ClassVar[dict[str, str]] = {}
    experiments: ClassVar[Sequence[Experiment]] = ()

    picture = Choice("Picture", "", lambda lesson: lesson.offered_views())
    guess = Toggle("Guess first", False)
    lecture = Toggle("Lecture", False)
    step = Choice("Step", "question", lambda lesson: lesson.lecture_steps())

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.views = cls.views | {
            name: part.view_label for name, part in vars(cls).items() if hasattr(part, "view_label")
        }

    def inputs(self) -> Iterable[Block]:
        """Anything that goes above the question, such as an uploader."""
        return ()

    @abstractmethod
    def question(self) -> str | Markup:
        """Two or three plain sentences that do not give the answer away."""

    @abstractmethod
    def panel(self) -> Markup:
        """The controls beside the picture. They stay on show when the answer is hidden or there is none."""

    @abstractmethod
    def answer(self) -> Answer:
        """Raises `BayesError` if there is none; its message is then shown in place of the rest."""

    def offered_views(self) -> Mapping[str, str]:
        return self.views

    @abstractmethod
    def argument(self) -> str:
        """Why, in counts of people or games: Markdown, short enough for a projector."""

    @abstractmethod
    def formula(self) -> str:
        """The formula with the current numbers put in: LaTeX, in lines narrow enough for a phone."""

    def details(self) -> Iterable[Block]:
        """The rest of the explanation, which a lecture leaves out."""
        return ()

    def check(self) -> Check | None:
        return None

    @abstractmethod
    def code(self) -> str:
        """The few lines of Python that reproduce what is on screen."""

    def quiz(self) -> Quiz | None:
        """What to guess before the answer is shown."""
        return None

    def lecture_steps(self) -> Mapping[str, str]:
        if not self.lecture:
            return {"question": LECTURE_STEPS["question"]}
        missing = {"guesses": self.poll is None, "check": type(self).check is Lesson.check}
        return {step: label for step, label in LECTURE_STEPS.items() if not missing.get(step)}

    @computed
    def poll(self) -> Poll | None:
        """The poll that this visitor has opened on this lesson."""
        return POLLS.owned_by(self._poll_owner)

    @property
    def _poll_owner(self) -> str:
        return f"{self.visitor} on {type(self).__name__}"

    def on_settled(self) -> None:
        if not self.guess:
            self.memory.pop("guess", None)
        # However the lecturer leaves the question, the class is about to see the answer.
        if self.step != "question" and self.poll:
            self.poll.revealed = True

    @property
    def own_settings(self) -> Settings:
        """Without the settings that only change how a lesson is viewed."""
        return {name: value for name, value in self.settings.items() if name not in Lesson.controls}

    @action
    def try_experiment(self, text: str) -> Settings:
        index = self.memory["experiment"] = int(text)
        tried = type(self)(**self.experiments[index].settings)
        return {**tried.own_settings, "picture": tried.picture}

    @action
    def turn(self, direction: str) -> Settings:
        steps = list(self.lecture_steps())
        reached = steps.index(self.step) + (1 if direction == "forward" else -1)
        return {"step": steps[min(max(reached, 0), len(steps) - 1)]}

    @action
    def open_poll(self, _: str) -> None:
        if quiz := self.quiz():
            POLLS.open(self._poll_owner, self.question(), quiz)

    @action
    def close_poll(self, _: str) -> Settings:
        POLLS.close(self._poll_owner)
        return {"step": "answer" if self.step == "guesses" else self.step}

    @action
    def commit_guess(self, text: str) -> None:
        quiz = self.quiz()
        self.memory["guess"] = (quiz, quiz.read(text)) if quiz else None

    @action
    def reveal(self, _: str) -> None:
        self.memory.setdefault("guess", None)

    @action
    def guess_again(self, _: str) -> None:
        self.memory.pop("guess", None)


def trials_slider(label: str, default: int) -> Count:
    return Count(label, default, logarithmic(1, 1_000_000), live=False)


class SeededLesson(Lesson):
    """A lesson with chance in it."""

    seed = Seed()

    @action
    def new_seed(self, _: str) -> Settings:
        return {"seed": Seed.other_than(self.seed)}

    def run_again(self, label: str = "Run again") -> Markup:
        return tag("div", self.button_to_call(label, self.new_seed), tag("small", f"Seed {self.seed}"), class_="bl-row")


class SimulatedLesson(SeededLesson):
    """A lesson whose check is a simulation beside the exact value. It declares `trials` with `trials_slider`."""

    @abstractmethod
    def simulate(self) -> Simulation: ...

    @abstractmethod
    def counted(self) -> str:
        """Which trials the estimate is taken over, such as "people who test positive"."""

    @abstractmethod
    def hit(self) -> str:
        """What is being estimated, such as "Sick, among the positives"."""

    @computed
    def simulation(self) -> Simulation:
        return self.simulate()

    def check(self) -> Check:
        result, counted = self.simulation, self.counted()
        if result.estimate is None:
            value, remark = "None yet", f"This run had no {counted}. Simulate more."
        else:
            low, high = result.interval
            value = percent(result.estimate)
            remark = (
                f"{count(result.hits)} of {count(result.counted)}{f' {counted}' * (result.counted > 1)}. "
                f"Allowing for chance gives {percent(low)} to {percent(high)}. That 95% interval "
                + (
                    f"contains the exact {percent(result.exact)}."
                    if low <= result.exact <= high
                    else f"misses the exact {percent(result.exact)}, as up to 1 run in 20 will."
                )
            )
        picture = convergence(result, counted[0].upper() + counted[1:])
        return Check(join(self.show("trials"), self.run_again()), Answer(self.hit(), value, remark), picture)
