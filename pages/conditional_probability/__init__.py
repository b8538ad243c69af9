"""Conditional probability: to learn that B happened is to make B the whole picture."""

from collections.abc import Iterator
from fractions import Fraction

from bayes_core import conditional
from bayes_core.bayes_table import in_full
from bayes_core.formats import aligned, count, number, percent, ratio, tex
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.conditional_probability import pictures
from pages.shared.controls import Choice
from pages.shared.lesson import Answer, Check, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.markup import Markup, bold, join, note, tag
from pages.shared.page import Block, Settings, action, computed
from pages.shared.sliders import Count, Probability, linear

PACK = 52
# How many of each kind a pack holds, and the face to draw.
KINDS = {"aces": (4, "A"), "hearts": (13, "♥")}


def _overlap_limit(lesson: "ConditionalProbability", end: int) -> float:
    return float(conditional.overlap_limits(lesson.a, lesson.b)[end])


def _tex(probability: Fraction) -> str:
    return tex(in_full(probability))


class ConditionalProbability(SimulatedLesson):
    a = Probability("P(A)", 0.3, hint="study art")
    b = Probability("P(B)", 0.5, hint="study biology")
    both = Probability(
        "P(A and B)",
        0.2,
        hint="study both: the overlap",
        low=lambda lesson: _overlap_limit(lesson, 0),
        high=lambda lesson: _overlap_limit(lesson, 1),
    )
    kind = Choice("Hoping for", "aces", {kind: kind.capitalize() for kind in KINDS})
    draws = Count("Cards drawn", 3, linear(2, 5))
    trials = trials_slider("Students simulated", 10_000)

    experiments = (
        Experiment(
            "Swap the bar",
            lambda lesson: (
                f"Every biologist studies art, yet only {percent(lesson.pair.b_given_a)} of artists study biology. "
                "P(A | B) is not P(B | A)."
            ),
            {"a": 0.6, "b": 0.06, "both": 0.06},
        ),
        Experiment(
            "News that changes nothing",
            lambda lesson: (
                f"{percent(lesson.pair.a)} of biologists study art, and so do {percent(lesson.pair.a)} of the others: "
                "the events are independent."
            ),
            {"both": 0.15},
        ),
        Experiment(
            "Disjoint is not independent",
            lambda lesson: f"With no overlap, B is big news: it takes A from {percent(lesson.pair.a)} to nothing.",
            {"both": 0.0},
        ),
        Experiment(
            "Given the impossible",
            "Nobody studies biology, so P(A | B) has no value.",
            {"b": 0.0},
        ),
    )

    @computed
    def pair(self) -> conditional.Events:
        return conditional.events(self.a, self.b, self.both)

    @action
    def arrange(self, arrangement: str) -> Settings:
        pair = conditional.arranged(self.pair, arrangement)
        return {"b": float(pair.b), "both": float(pair.both)}

    def question(self) -> Markup:
        shown = ConditionalProbability.a.display
        return Markup(
            "At a college, <b>{}</b> of students study art (event A), <b>{}</b> study biology (event B) and <b>{}</b> "
            "study both. You pick a student at random and learn that they study biology. How likely is it that they "
            "study art?"
        ).format(shown(self.a), shown(self.b), shown(self.both))

    def panel(self) -> Markup:
        least, most = map(percent, conditional.overlap_limits(self.a, self.b))
        room = f"can only be {least}" if least == most else f"can be from {least} to {most}"
        presets = (self.button_to_call(name.capitalize(), self.arrange, name) for name in conditional.ARRANGEMENTS)
        return join(
            self.show("a", "b", "both"),
            tag("small", f"For events of these sizes, the overlap {room}."),
            tag(
                "div",
                tag("span", "Make them", class_="bl-label"),
                tag("div", presets, class_="bl-segments"),
                class_="bl-control",
            ),
        )

    def answer(self) -> Answer:
        pair, label = self.pair, "P(A | B): art, given biology"
        if pair.a_given_b is None:
            return Answer(
                label, "Undefined", "Nobody studies biology, and there is no such thing as a share of nobody."
            )
        return Answer(label, percent(pair.a_given_b), self._effect_of_b())

    def _effect_of_b(self) -> Markup:
        pair, before = self.pair, percent(self.pair.a)
        if pair.independent:
            return join(f"Learning B leaves the chance of A at {before}: the events are ", bold("independent"), ".")
        if not pair.lift:
            return join("Learning B rules A out. The events are ", bold("disjoint"), ": they never happen together.")
        change = f"Before you learnt B, the chance of A was {before}. The news multiplies it by {number(pair.lift)}."
        if pair.only_a and pair.only_b:
            return join(change)
        inside = "B lies inside A" if pair.only_a else "A lies inside B" if pair.only_b else "here they coincide"
        return join(change, " The events are ", bold("nested"), f": {inside}.")

    @view("Everyone")
    def everyone(self) -> Markup:
        return pictures.areas(self.pair, "") + pictures.side_by_side(self.pair)

    @view("Given B")
    def given_b(self) -> Markup:
        return self._given("b", self.pair.b)

    @view("Given A")
    def given_a(self) -> Markup:
        return self._given("a", self.pair.a)

    def _given(self, event: str, chance: Fraction) -> Markup:
        if not chance:
            return self.everyone() + note(f"{event.upper()} has no area, so it cannot be stretched to fill the frame.")
        return pictures.areas(self.pair, event) + pictures.side_by_side(self.pair)

    def argument(self) -> str:
        pair, college = self.pair, conditional.in_counts(self.pair)
        start = f"Picture {college.described('student')}. "
        if not pair.b:
            return (
                f"{start}To take B as given is to look only at the biologists, and there are none. "
                "The share of them who study art would be 0 out of 0. That is **undefined**, not 0."
            )
        a, b, both = (count(college.count(share)) for share in (pair.a, pair.b, pair.both))
        about = "about " * college.rounded
        reverse = f" Given A instead, the same overlap is a share of the artists: {about}**{both} in {a}**."
        return (
            f"{start}Given B, count only the biologists: {b}. "
            f"The overlap, who study art too, holds {both}. So the chance of art is {about}**{both} in {b}**."
        ) + reverse * (pair.a > 0)

    def formula(self) -> str:
        pair = self.pair
        definition = r"P(A \mid B) &= \frac{P(A \text{ and } B)}{P(B)}"
        if pair.a_given_b is None:
            return aligned(definition + r" = \frac{0}{0}")
        return aligned(definition, rf"&= \frac{{{_tex(pair.both)}}}{{{_tex(pair.b)}}} = {tex(percent(pair.a_given_b))}")

    def details(self) -> Iterator[Block]:
        yield (
            "An **event** is a set of outcomes, and the bar in $P(A \\mid B)$ reads “given”. The chance of both "
            "events, also written $P(A \\cap B)$, is their **joint probability**."
        )
        yield from self._from_multiplying_to_bayes()
        yield from self._chain_rule()

    def _from_multiplying_to_bayes(self) -> Iterator[Block]:
        pair = self.pair
        yield "### The multiplication rule, both ways\n\nTake one event's share, then the other's share of that."
        lines = [
            rf"P(A \text{{ and }} B) &= P({first}) \, P({second} \mid {first})"
            + (rf" \\ &= {_tex(chance)} \times {_tex(then)} = {_tex(pair.both)}" if then is not None else "")
            for first, second, chance, then in (("B", "A", pair.b, pair.a_given_b), ("A", "B", pair.a, pair.b_given_a))
        ]
        yield f"$$\n{aligned(*lines)}\n$$"
        yield "The two products are the same overlap. Set them equal and divide by $P(B)$: that is **Bayes' formula**."
        bayes = [r"P(A \mid B) &= \frac{P(A) \, P(B \mid A)}{P(B)}"]
        if pair.a_given_b is None or pair.b_given_a is None:
            yield f"$$\n{aligned(*bayes)}\n$$\n\nIt needs both $P(A)$ and $P(B)$ above 0, which is not so here."
            return
        top = rf"{_tex(pair.a)} \times {_tex(pair.b_given_a)}"
        bayes.append(rf"&= \frac{{{top}}}{{{_tex(pair.b)}}} = {_tex(pair.a_given_b)}")
        yield f"$$\n{aligned(*bayes)}\n$$"

    def _chain_rule(self) -> Iterator[Block]:
        hits, face = KINDS[self.kind]
        run = conditional.all_hits(PACK, hits, self.draws)
        yield (
            "### The chain rule\n\nWith more events, keep multiplying, and take each as given all those before it.\n\n"
            "$$\n\\begin{aligned} &P(A_1 \\text{ and } \\dots \\text{ and } A_n) \\\\ &\\quad = "
            "P(A_1) \\, P(A_2 \\mid A_1) \\cdots P(A_n \\mid A_1, \\dots, A_{n-1}) \\end{aligned}\n$$\n\n"
            f"Draw {self.draws} cards from a pack of {PACK}, without putting any back. Each success leaves one card "
            f"fewer, and one fewer of the {hits} {self.kind}. The chance of {self.draws} {self.kind} in a row is "
            f"**{ratio(run.probability, 9)}**."
        )
        yield tag(
            "div",
            tag("div", self.show("kind", "draws"), class_="bl-panel"),
            pictures.cards(run, face),
            class_="bl-chain",
        )

    def check(self) -> Check:
        if self.pair.b:
            return super().check()
        remark = "However many students are picked, none studies biology, so there is no share to estimate."
        return Check(self.show("b"), Answer(self.hit(), "Undefined", remark), pictures.areas(self.pair, ""))

    def simulate(self) -> Simulation:
        return conditional.simulate(self.a, self.b, self.both, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return "students of biology"

    def hit(self) -> str:
        return "Art, given biology, in the simulation"

    def quiz(self) -> Quiz | None:
        if self.pair.a_given_b is None:
            return None
        prompt = "A student studies biology. How likely is it that they study art?"
        return Quiz(prompt, self.pair.a_given_b, conditional.mistakes(self.pair))

    def code(self) -> str:
        chances = f"a={self.a}, b={self.b}, both={self.both}"
        simulated = f"print(conditional.simulate({chances}, trials={self.trials}, seed={self.seed}).estimate)"
        return f"""
from bayes_core import conditional

pair = conditional.events({chances})
print(pair.a_given_b, pair.b_given_a)
print(conditional.all_hits(cards={PACK}, hits={KINDS[self.kind][0]}, draws={self.draws}).probability)
{simulated if self.pair.b else ""}
"""
