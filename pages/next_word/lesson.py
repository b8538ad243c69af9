"""The lesson: a counting model, on our story or the visitor's text, or the server's neural model."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import BinaryIO

from bayes_core import files, language
from bayes_core.charts import Chart
from bayes_core.charts import next_word as charts
from bayes_core.checks import BayesError
from bayes_core.files.text import MOST_TEXT_MEGABYTES
from bayes_core.formats import count, counted, percent
from bayes_core.guessing import Quiz
from bayes_core.language import Chain, CountingModel, Prediction
from bayes_core.simulation import Simulation
from bayes_core.typed import quoted
from pages.next_word import explanations, pictures, server_model
from pages.shared.controls import Choice, Text, Toggle
from pages.shared.lesson import Answer, Check, Experiment, SimulatedLesson, trials_slider, view
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.page import Block, Settings, action, computed
from pages.shared.sliders import Count, Slider, linear
from pages.shared.uploads import Upload

FRANCE, EXAMPLE = "The capital of France is", "The capital of Italy is Rome. "
_LAST_WORD = re.compile(r"\s*(\w+(['’-]\w+)*|\S)?\Z")
_PROMPT = Text("The words so far", FRANCE, longest=400, lines=2, live=True)
_WORD = Text("Ask about a word", "Paris", longest=40, placeholder="the likeliest")


def _count_words(source: BinaryIO) -> language.Text:
    return language.Text(files.read_text(source))


def _models(_: object) -> Mapping[str, str]:
    return {"story": "Our story", "own": "Your text"} | ({"neural": "Neural"} if server_model.chosen() else {})


class NextWord(SimulatedLesson):
    model = Choice("Model", "story", _models)
    file = Upload(
        "Your text", _count_words, megabytes=MOST_TEXT_MEGABYTES, hint="Plain text, with spaces between words."
    )
    prompt, word = _PROMPT, _WORD
    # Words picked from a visitor's own text stay out of the link.
    own_prompt, own_word = replace(_PROMPT, default="", in_link=False), replace(_WORD, default="", in_link=False)
    context = Count("Words of context", 2, linear(0, language.MOST_CONTEXT))
    smoothing = Toggle("Smoothing", True)
    temperature = Slider("Temperature", 1, linear(0, 3, 0.05), high=10)
    trials = trials_slider("Words drawn", 1000)

    experiments = (
        Experiment(
            "Remember one word",
            lambda lesson: f"Given only “is”, France is forgotten and “Paris” falls to {lesson.chance}.",
            {"context": 1},
        ),
        Experiment(
            "Ask for a banana",
            lambda lesson: (
                f"The story has a banana, though never here. Smoothing leaves it {lesson.chance}; "
                "switch that off and it is impossible."
            ),
            {"word": "banana", "picture": "contexts"},
        ),
        Experiment(
            "An unknown country",
            lambda lesson: (
                f"The story has no Norway, so the model backs off to “is” and offers {quoted(lesson.asked_word)}."
            ),
            {"prompt": "The capital of Norway is", "word": ""},
        ),
        Experiment(
            "A whole sentence",
            lambda lesson: f"Even a sentence straight from the story gets only {percent(lesson.whole.probability)}.",
            {"prompt": f"{FRANCE} Paris", "word": language.END, "picture": "chain_rule"},
        ),
    )

    @property
    def neural(self) -> bool:
        return self.model == "neural"

    @property
    def boxes(self) -> tuple[str, str]:
        return ("own_prompt", "own_word") if self.model == "own" else ("prompt", "word")

    @property
    def so_far(self) -> str:
        return self.own_prompt if self.model == "own" else self.prompt

    @property
    def typed(self) -> str:
        word = self.own_word if self.model == "own" else self.word
        return word if word.strip() else ""

    @computed
    def counter(self) -> CountingModel:
        if self.model != "own":
            return CountingModel(language.counted_story(), self.context, self.smoothing)
        if self.file is None:
            raise BayesError("Upload or paste a text above, and the model will count its words.")
        return CountingModel(self.file.read(), self.context, self.smoothing)

    @computed
    def speaker(self) -> language.Model:
        return server_model.model() if self.neural else self.counter

    @computed
    def prediction(self) -> Prediction:
        return self.speaker.predict(self.so_far)

    @computed
    def asked(self) -> Chain:
        """The word asked about, or else the likeliest. For a neural model it may be several tokens."""
        if not self.typed:
            likeliest = self.prediction.top(1)
            return Chain(tuple(likeliest), tuple(likeliest.values()))
        asked = self.speaker.chain(self.speaker.as_next(self.so_far, self.typed), after=self.so_far)
        if len(asked.words) > 1 and not self.neural:
            raise BayesError("Ask about one word. For a phrase, add it to the words so far and open the chain rule.")
        return asked

    @property
    def asked_word(self) -> str:
        return "".join(self.asked.words)

    def spell(self, word: str) -> str:
        return pictures.visible(word) if self.neural else pictures.with_end(word)

    @property
    def chance(self) -> str:
        return percent(self.asked.probability)

    @computed
    def whole(self) -> Chain:
        """The words so far and the word asked about."""
        if not (self.so_far if self.neural else language.split_words(self.so_far)):
            return self.asked
        return self.speaker.chain(self.so_far) + self.asked

    @computed
    def tallies(self) -> list[language.Tally]:
        return self.counter.tallies(self.so_far, self.asked_word)

    @action
    def go_on(self, word: str) -> Settings:
        if not word:
            raise BayesError("There is no word to add.")
        return self._rewritten(self.speaker.extend(self.so_far, word))

    @action
    def sample(self, _: str) -> Settings:
        return self._rewritten(self.speaker.extend(self.so_far, self.prediction.tempered(self.temperature).sample()))

    @action
    def take_back(self, _: str) -> Settings:
        return self._rewritten(_LAST_WORD.sub("", self.so_far, count=1))

    def _rewritten(self, prompt: str) -> Settings:
        if len(prompt) > _PROMPT.longest:
            raise BayesError(f"The words so far are limited to {_PROMPT.longest} characters. Delete some to go on.")
        return dict(zip(self.boxes, (prompt, ""), strict=True))

    def inputs(self) -> Iterator[Block]:
        if self.model == "own":
            yield from NextWord.file.blocks(self)

    def question(self) -> Markup:
        if self.neural:
            who = join("The neural model ", bold(server_model.chosen().rstrip("/").rpartition("/")[2]), " reads")
        else:
            source = "your text" if self.model == "own" else "a short story about a class that learns its capitals"
            seen = {0: "none", 1: "at most the last word"}.get(self.context, f"at most the last {self.context} words")
            who = join(f"A model has counted the words of {source}. It sees ", bold(seen), " of")
        ending = self.so_far if len(self.so_far) <= 60 else "…" + self.so_far[-60:]
        asking = (
            f"How likely is {quoted(self.typed)} to come next?" if self.typed else "What comes next, and how surely?"
        )
        return join(who, " ", bold(f"“{ending}”") if ending.strip() else "whatever you type", ". ", asking)

    def panel(self) -> Markup:
        if server_model.chosen():
            server_model.start_loading()
        example = self.button_to_set("Try Italy, then France", {"prompt": EXAMPLE + FRANCE, "word": "Paris"})
        buttons = (
            self.button_to_call("Sample a word", self.sample, class_="bl-button bl-primary"),
            self.button_to_call("Take one back", self.take_back, disabled=not self.so_far),
        )
        return join(
            NextWord.model.segments(self.model, self),
            self.show(*self.boxes),
            example if self.neural else self.show("context", "smoothing"),
            self.show("temperature"),
            tag("div", buttons, class_="bl-segments"),
            self.complaint("sample") or self.complaint("go_on"),
            not server_model.chosen() and not self.lecture and tag("small", server_model.HOW_TO_GET),
        )

    def answer(self) -> Answer:
        word = quoted(self.asked_word.strip(" ") or "␣", 20)
        label = f"Chance of {word} next" + ", at temperature 1" * (self.temperature != 1)
        if not self.neural:
            return Answer(label, self.chance, explanations.counting_remark(self.counter, self.so_far, self.asked_word))
        tokens = " + ".join(map(pictures.visible, self.asked.words))
        remark = f"The model reads it as {counted(len(self.asked.words), 'token')}: {tokens}. A ␣ is a space."
        dangling = " Your beginning ends in one, which usually belongs to the next token." * self.so_far.endswith(" ")
        return Answer(label, self.chance, remark + dangling)

    def offered_views(self) -> Mapping[str, str]:
        counting_only = ("lines", "contexts")
        return {name: label for name, label in self.views.items() if not (self.neural and name in counting_only)}

    @view("Next word")
    def distribution(self) -> Markup:
        remarks = {}
        for place in () if self.neural else self.prediction.likeliest(pictures.SHOWN).tolist():
            used = self.counter.tallies(self.so_far, self.prediction.words[place])[-1]
            remarks[place] = f"{count(used.hits)} of {count(used.seen)}"
        return pictures.bars(
            self.prediction,
            self.temperature,
            remarks,
            self.spell,
            lambda label, word: self.button_to_call(label, self.go_on, word, class_="bl-word"),
        )

    @view("Matching lines")
    def lines(self) -> Markup:
        return pictures.concordance(self.counter.lines(self.so_far, self.asked_word), self.tallies[-1].seen)

    @view("By context length")
    def contexts(self) -> Chart:
        return charts.by_context(self.counter.by_context(self.so_far, self.asked_word), in_use=len(self.tallies) - 1)

    @view("Chain rule")
    def chain_rule(self) -> Markup:
        return pictures.factors(self.whole, self.spell)

    def argument(self) -> str:
        if self.neural:
            return explanations.neural_argument(server_model.model(), self.asked)
        return explanations.counting_argument(self.tallies, self.smoothing)

    def formula(self) -> str:
        if self.neural:
            return explanations.neural_formula(self.asked)
        return explanations.counting_formula(self.tallies, self.smoothing)

    def details(self) -> Iterator[Block]:
        yield from explanations.details(self.neural)
        if not self.neural:
            yield explanations.source(self.counter.text, ours=self.model == "story")

    def simulate(self) -> Simulation:
        return self.counter.simulate(self.so_far, self.asked_word, trials=self.trials, seed=self.seed)

    def counted(self) -> str:
        return "words drawn"

    def hit(self) -> str:
        return f"{quoted(self.asked_word, 20)}, in the draws"

    def check(self) -> Check | None:  # type: ignore[override]
        if self.neural:  # It has no counts to draw from.
            return None
        check = super().check()
        rules = "A hat holds a ticket for each word seen after the context."
        has_blanks = self.smoothing and len(self.tallies) > 1
        blanks = " Smoothing adds blanks, which send you to the hat of a context one word shorter." * has_blanks
        return replace(check, controls=join(not self.lecture and tag("small", rules, blanks), check.controls))

    def lecture_steps(self) -> Mapping[str, str]:
        return {step: label for step, label in super().lecture_steps().items() if not (self.neural and step == "check")}

    def quiz(self) -> Quiz:
        prompt = f"How likely is {quoted(self.typed) if self.typed else 'the likeliest word'} to come next?"
        if self.neural:
            return Quiz(
                prompt, self.asked.probability, {"that is how sure you are, not how often a text goes on so": 1}
            )
        return Quiz(prompt, self.asked.probability, self.counter.mistakes(self.so_far, self.asked_word))

    def code(self) -> str:
        if self.neural:
            setup = f"from bayes_core.llm import NeuralModel\n\nmodel = NeuralModel({server_model.chosen()!r})"
        else:
            text = (
                'language.Text(files.read_text("your_text.txt"))' if self.model == "own" else "language.counted_story()"
            )
            setup = (
                f"from bayes_core import {'files, ' * (self.model == 'own')}language\n\n"
                f"model = language.CountingModel({text}, context={self.context}, smoothing={self.smoothing})"
            )
        return f"""
{setup}
prompt = {self.so_far!r}
print(float(model.chain({self.asked_word!r}, after=prompt).probability))
print(model.predict(prompt).tempered({self.temperature:g}).top({pictures.SHOWN}))
"""
