"""Exam tickets: no place in the queue is better than another, unless you watch the earlier draws."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from bayes_core import exam, rule
from bayes_core.charts import Chart
from bayes_core.charts import exam as charts
from bayes_core.formats import aligned, both_ways, count, counted, percent, ratio, tex
from bayes_core.guessing import Quiz
from bayes_core.simulation import Simulation
from pages.shared.controls import Toggle
from pages.shared.games import WatchedLesson, at, board
from pages.shared.lesson import Answer, Experiment, trials_slider, view
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, computed
from pages.shared.sliders import Count, linear

MOST_TICKETS = 500
_STOPS = (*linear(0, 60), *linear(65, 100, 5), *linear(110, MOST_TICKETS, 10))
_MOST_FIGURES = 60  # In a longer queue there is room for the tickets only.
_MOST_TERMS = 5

_simulate = lru_cache(maxsize=32)(exam.simulate)  # So that a change of picture does not hold every exam again.


class ExamTickets(WatchedLesson):
    tickets = Count("Tickets", 30, _STOPS, low=2, hint="and as many students")
    easy = Count("Easy tickets", 10, _STOPS, high=lambda lesson: lesson.tickets)
    place = Count("Your place", 5, _STOPS, low=1, high=lambda lesson: lesson.tickets, hint="in the queue")
    watch = Toggle("Watch the earlier draws", False)
    gone = Count(
        "Easy tickets gone",
        1,
        linear(0, MOST_TICKETS),
        low=lambda lesson: lesson.possible[0],
        high=lambda lesson: lesson.possible[-1],
        hint="before your turn",
    )
    trials = trials_slider("Exams simulated", 200)

    experiments = (
        Experiment(
            "Draw last",
            lambda lesson: (
                f"One ticket is left, so there is nothing to choose. It is easy with chance {ratio(lesson.chance)}."
            ),
            {"place": 30},
        ),
        Experiment(
            "Find a lucky place",
            lambda lesson: (
                f"In {lesson.trials} exams, place {lesson.by_place.luckiest} looks best. Run again and the luck moves."
            ),
            {"picture": "places"},
        ),
        Experiment(
            "Hold far more exams",
            lambda lesson: f"Over {count(lesson.trials)} exams the band narrows and the bars level out.",
            {"trials": 100_000, "picture": "places"},
        ),
        Experiment(
            "Peek at the first draw",
            lambda lesson: f"You are second and see an easy ticket go. Now your chance is {ratio(lesson.chance)}.",
            {"place": 2, "watch": True, "gone": 1},
        ),
    )

    @property
    def possible(self) -> range:
        return exam.could_be_gone(self.tickets, self.easy, self.place)

    @property
    def left(self) -> int:
        return self.tickets - self.place + 1

    @property
    def draw(self) -> tuple[int, int, int, int | None]:
        return self.tickets, self.easy, self.place, self.gone if self.watching else None

    @property
    def watching(self) -> bool:
        return self.watch and self.place > 1

    @computed
    def chance(self) -> Fraction:
        return exam.chance(*self.draw)

    @computed
    def blind_chance(self) -> Fraction:
        return exam.chance(self.tickets, self.easy, self.place)

    @computed
    def table(self) -> rule.Update:
        return exam.cases(self.tickets, self.easy, self.place)

    @computed
    def by_place(self) -> exam.Places:
        return exam.by_place(self.simulation)

    def question(self) -> Markup:
        knowledge = (
            Markup("and see <b>{}</b> go before your turn").format(counted(self.gone, "easy ticket"))
            if self.watching
            else "and see nobody else's ticket"
        )
        return Markup(
            "An exam has <b>{}</b> tickets, each with a question; <b>{}</b> {} easy. Students draw one each, in turn, "
            "and keep it. You are in place <b>{}</b> {}. How likely is an easy ticket, and would another place be "
            "better?"
        ).format(self.tickets, self.easy, "is" if self.easy == 1 else "are", self.place, knowledge)

    def panel(self) -> Markup:
        return join(
            self.show("tickets", "easy", "place"),
            self.place > 1 and self.show("watch"),
            self.watching and self.show("gone"),
        )

    def answer(self) -> Answer:
        if self.watching:
            remark = join(
                "Easy tickets left: ",
                bold(f"{self.easy - self.gone} of {self.left}"),
                f". Before anyone drew, every place had {ratio(self.blind_chance)}.",
            )
        else:
            remark = join(bold("No place is better than another:"), " first or last, the chance is the same.")
        return Answer("Chance of an easy ticket", both_ways(self.chance), remark)

    def offered_views(self) -> Mapping[str, str]:
        pointless = {"places": self.watching, "cases": self.easy == 0}
        return {name: label for name, label in self.views.items() if not pointless.get(name)}

    @view("One exam")
    def queue(self) -> Markup:
        dealt = exam.deal(*self.draw, seed=self.seed)
        students = [self._student(place, is_easy) for place, is_easy in enumerate(dealt, 1)]
        easy_places = ", ".join(str(place) for place, is_easy in enumerate(dealt, 1) if is_easy) or "none"
        queue = board(
            students,
            class_="bl-queue" + " bl-crowded" * (self.tickets > _MOST_FIGURES) + " bl-watched" * self.watching,
            role="img",
            aria_label=f"A queue of {self.tickets} students. Places that drew an easy ticket: {easy_places}.",
        )
        before = f"{counted(sum(dealt[: self.place - 1]), 'easy ticket')} went before your turn, and "
        yours = bold("you drew ", "an easy one (★)" if dealt[self.place - 1] else "a hard one")
        story = tag("p", "This time ", before * (self.place > 1), yours, ".", class_="bl-story", style=at(0.9))
        return self.playback("Another exam", queue, story)

    def _student(self, place: int, is_easy: bool) -> Markup:
        classes = "bl-student" + " bl-easy" * is_easy + " bl-you" * (place == self.place)
        name = "You" if place == self.place else place
        # One string, since `tag` for each of 500 students would cost more than the rest of the page.
        return Markup(f'<div class="{classes}" style="{at(0.7 * (place - 1) / self.tickets)}"><i></i>{name}</div>')

    @view("Every place")
    def places(self) -> Markup:
        controls = tag("div", self.show("trials"), self.run_again(), class_="bl-strip")
        return join(charts.places(self.by_place, self.place), controls)

    @view("What went before you")
    def cases(self) -> Chart:
        return charts.total_probability(self.table, self.possible, self.left, self.draw[-1])

    def argument(self) -> str:
        if self.watching:
            return (
                f"In {counted(self.place - 1, 'draw')}, you saw $g = {self.gone}$ of the easy tickets go. That leaves "
                f"**{self.easy - self.gone} easy** out of **{self.left}**, and you draw at random from what is left. "
                f"Average over all that you might have seen, and you are back at {ratio(self.blind_chance)}."
            )
        return (
            f"Each of the {self.tickets} tickets is as likely as any other to end up in your hand. So in "
            f"{count(self.tickets * 100)} exams you would get each about 100 times, and an easy one "
            f"{'about ' * (0 < self.chance < 1)}**{count(self.easy * 100)}** times, wherever you stand. "
        ) + (
            "Those before you may take easy tickets, which hurts, or hard ones, which helps. Weigh each number $g$ of "
            "easy tickets gone by its chance, and the two cancel exactly."
            if len(self.possible) > 1
            else f"Here exactly $g = {self.gone}$ of the easy tickets must have gone before your turn."
        )

    def formula(self) -> str:
        result = tex(percent(self.chance))
        if self.watching or len(self.possible) == 1:
            return aligned(
                rf"P(\text{{easy}} \mid g = {self.gone}) &= \frac{{{self.easy} - {self.gone}}}"
                rf"{{{self.tickets} - {self.place - 1}}} = {result}"
            )
        terms = [
            rf"\tfrac{{{self.easy - gone}}}{{{self.left}}} \times {tex(percent(often))} \quad (g = {gone})"
            for gone, often in zip(self.possible, self.table.prior, strict=True)
        ]
        if len(terms) > _MOST_TERMS:
            # The terms around the likeliest, since those at the ends can be vanishingly small.
            first = max(0, self.table.prior.index(max(self.table.prior)) - 1)
            terms = [r"\cdots"] * (first > 0) + terms[first : first + 3] + [r"\cdots"] * (first + 3 < len(terms))
        return aligned(
            r"P(\text{easy}) &= \textstyle\sum_g P(\text{easy} \mid g) \, P(g) \\ &= "
            + r" \\ &\quad + ".join(terms)
            + rf" \\ &= {tex(ratio(self.table.evidence))} = {result}"
        )

    def details(self) -> Iterator[Block]:
        yield (
            "The **law of total probability** says: split what you do not know into cases, and add up the chance of "
            "each case times the chance of an easy ticket in that case. Drawing **without replacement** makes the "
            "draws depend on one another, but that changes your chance only once you see them."
        )
        places = self.by_place
        low, high = places.band
        if 0 < high - low < 1:
            yield (
                f"In {counted(self.trials, 'simulated exam')}, place {places.luckiest} did best, with "
                f"{percent(places.shares.max())} easy tickets. Some place has to. On average, chance keeps at least "
                f"19 places in 20 between {percent(low)} and {percent(high)}. Outside that in this run: "
                f"{places.outside.sum()} of {self.tickets}."
            )

    def simulate(self) -> Simulation:
        return _simulate(*self.draw, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return f"exams with {counted(self.gone, 'easy ticket')} gone" if self.watching else "exams"

    def hit(self) -> str:
        return f"Easy tickets in place {self.place}"

    def quiz(self) -> Quiz:
        return Quiz(f"How likely is an easy ticket in place {self.place}?", self.chance, exam.mistakes(*self.draw))

    def code(self) -> str:
        draw = f"{self.tickets}, {self.easy}, place={self.place}" + f", gone={self.gone}" * self.watching
        return f"""
from bayes_core import exam

print(exam.chance({draw}))
result = exam.simulate({draw}, trials={self.trials}, seed={self.seed})
print(result.estimate, exam.by_place(result).luckiest)
"""
