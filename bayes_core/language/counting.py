"""The n-gram model: find the last few words in a text, and count what came next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bayes_core import simulation
from bayes_core.checks import BayesError, check_whole
from bayes_core.language.model import Chain, Prediction
from bayes_core.language.text import END, MOST_CONTEXT, Text, split_words


class Tally(NamedTuple):
    """A `context` is `seen` so many times, before so many `kinds` of word, and so many `hits` are the one asked for."""

    context: tuple[str, ...]
    seen: int
    kinds: int
    hits: int
    probability: float


class Line(NamedTuple):
    """One place where the context occurs, within its sentence."""

    before: str
    context: str
    word: str
    after: str


@dataclass(frozen=True)
class CountingModel:
    """P(word | the last `context` words) = count(context, word) / count(context).

    A context that the text does not have backs off to the longest that it does. With `smoothing` (Witten–Bell), a
    context that was followed by k different words gets k imaginary sightings more, shared out as the context one word
    shorter would share them. So no known word is impossible. A word that is not in the text always is.

    >>> text = Text("The cat sat. The cat ran. The dog sat.")
    >>> CountingModel(text, context=1, smoothing=False).chain("The dog sat.").factors
    (1.0, 0.3333333333333333, 1.0, 1.0)
    """

    text: Text
    context: int = 2
    smoothing: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.text, Text):
            raise BayesError("text must be a Text, such as Text('The cat sat.').")
        check_whole("context", self.context, 0, MOST_CONTEXT)

    def predict(self, prompt: str) -> Prediction:
        probabilities = np.zeros(len(self.text.words))
        for node in self._contexts_after(prompt):
            words, counts = self.text.followers(node)
            imaginary = self._imaginary(node)
            probabilities *= imaginary
            probabilities[words] += counts
            probabilities /= self.text.count[node] + imaginary
        return Prediction(self.text.words, probabilities)

    def chain(self, text: str, after: str = "") -> Chain:
        contexts, words, factors = self._contexts_after(after), split_words(text), []
        for word in self.text.numbers(words):
            runs = [self.text.child(node, word) for node in contexts]
            factors.append(self._probabilities(contexts, runs)[-1])
            contexts = self._shortened(word, runs)
        return Chain(tuple(words), tuple(factors))

    def extend(self, prompt: str, word: str) -> str:
        start = prompt.rstrip()
        capitalised = word[0].title() + word[1:]
        if (not start or start.endswith((END, "!", "?"))) and capitalised.casefold() == word.casefold():
            word = capitalised
        return f"{start}{'' if word == END or not start else ' '}{word}"

    def as_next(self, prompt: str, typed: str) -> str:
        return typed.strip()

    def wanted(self, prompt: str) -> tuple[str, ...]:
        """The words that the model looks for. They stop at the start of the sentence, for which `END` stands."""
        words = [END, *split_words(prompt)]
        start = len(words) - 1 - words[::-1].index(END)
        return tuple(words[max(start, len(words) - self.context) :])

    def unknown(self, words: Sequence[str]) -> list[str]:
        return [word for word in dict.fromkeys(words) if word.casefold() not in self.text.index]

    def tallies(self, prompt: str, word: str) -> list[Tally]:
        """The counts for `word` with no context, one word of it, and so on up to the longest that the text has."""
        contexts, wanted, (number,) = self._contexts_after(prompt), self.wanted(prompt), self.text.numbers([word])
        runs = [self.text.child(node, number) for node in contexts]
        count, kinds = self.text.count, self.text.kinds
        return [
            Tally(wanted[len(wanted) - length :], count[node], kinds(node), run and count[run], probability)
            for length, (node, run, probability) in enumerate(
                zip(contexts, runs, self._probabilities(contexts, runs), strict=True)
            )
        ]

    def lines(self, prompt: str, word: str, most: int = 14, reach: int = 7) -> list[Line]:
        """Places that match the context in use. Those followed by `word` come first, in about their true share."""
        context = self.tallies(prompt, word)[-1].context
        places = self.text.places_after(self.text.numbers(context))
        is_word = self.text.stream[places] == self.text.numbers([word])[0]
        hits = places[is_word][: math.ceil(most * is_word.mean())]
        lines = []
        for place in np.concatenate([hits, places[~is_word][: most - len(hits)]]).tolist():
            before, (following, *after) = self.text.around(place, reach)
            cut = max(0, len(before) - len(context))
            lines.append(Line(" ".join(before[:cut]), " ".join(before[cut:]), following, " ".join(after)))
        return lines

    def by_context(self, prompt: str, word: str) -> list[Tally]:
        """What `word` would get from each length of context that the prompt and the text allow."""
        return replace(self, context=MOST_CONTEXT).tallies(prompt, word)

    def mistakes(self, prompt: str, word: str) -> dict[str, float]:
        """The usual wrong answers to "how likely is this word next?", by what is wrong with each."""
        tallies = self.tallies(prompt, word)
        alone, used = tallies[0], tallies[-1]
        return {
            "that is the plain count, which leaves out smoothing": used.hits / used.seen,
            "that is how common the word is anywhere, which leaves out the context": alone.probability,
            "that is the reverse: the chance of the context given the word": used.hits / max(alone.hits, 1),
            "that is the joint probability: the context and the word together": used.hits / alone.seen,
        }

    def simulate(self, prompt: str, word: str, *, trials: int, seed: int) -> simulation.Simulation:
        """Draw from a hat that has a ticket for each word seen after the context.

        Smoothing adds blank tickets. Whoever draws one tries again at the hat of the context one word shorter.
        """
        contexts, (number,) = self._contexts_after(prompt), self.text.numbers([word])

        def play(generator: np.random.Generator, size: int) -> simulation.Batch:
            drawn, waiting = np.empty(size, np.int32), np.arange(size)
            for node in reversed(contexts):
                words, counts = self.text.followers(node)
                tickets = generator.integers(self.text.count[node] + self._imaginary(node), size=len(waiting))
                blank = tickets >= self.text.count[node]
                drawn[waiting[~blank]] = words[counts.cumsum().searchsorted(tickets[~blank], side="right")]
                waiting = waiting[blank]
            return simulation.Batch(drawn == number)

        return simulation.run(play, trials=trials, seed=seed, exact=self.tallies(prompt, word)[-1].probability)

    def _imaginary(self, node: int) -> int:
        return self.text.kinds(node) if node and self.smoothing else 0

    def _probabilities(self, contexts: Sequence[int], runs: Sequence[int]) -> list[float]:
        """One word's probability from each context in turn. `runs` are those contexts with the word added."""
        count, probability, found = self.text.count, 0.0, []
        for node, run in zip(contexts, runs, strict=True):
            imaginary = self._imaginary(node)
            probability = ((run and count[run]) + imaginary * probability) / (count[node] + imaginary)
            found.append(probability)
        return found

    def _contexts_after(self, prompt: str) -> list[int]:
        """The nodes of the empty context, the last word, the last two and so on, as far as the text has them."""
        contexts = [0]
        for word in self.text.numbers(self.wanted(prompt)):
            contexts = self._shortened(word, [self.text.child(node, word) for node in contexts])
        return contexts

    def _shortened(self, word: int, runs: list[int]) -> list[int]:
        """The contexts after `word`, from the runs that end in it. A new sentence starts afresh."""
        return [0, *filter(None, runs[: min(self.context, 1) if word == 0 else self.context])]
