"""The counting model beside nltk.lm's, on invented words with the frequencies of real ones (Zipf's law).

BAYES_LAB_TEXTS may name more text files, separated as in PATH. nltk is given the text already split into words.
"""

import os
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from nltk.lm import MLE, WittenBellInterpolated

from bayes_core.language import END, MOST_CONTEXT, CountingModel, Text, story
from benchmarks.timing import Comparison, compare, duration, seconds

Sentences = list[list[str]]


def invented(words: int) -> str:
    generator = np.random.default_rng(0)
    chances = 1 / np.arange(1, 30 * int(words**0.5))
    ranks = generator.choice(len(chances), words, p=chances / chances.sum())
    return " ".join(
        f"w{rank}{END * int(stop < 0.07)}" for rank, stop in zip(ranks, generator.random(words), strict=True)
    )


def sentences_of(text: Text) -> Sentences:
    pieces = np.split(text.stream[1:], np.flatnonzero(text.stream[1:-1] == 0) + 1)
    return [[END, *(text.words[word] for word in piece)] for piece in pieces]


def fit(kind: Any, sentences: Sentences) -> Any:
    model, longest = kind(MOST_CONTEXT + 1), MOST_CONTEXT + 1
    runs = (
        (tuple(words[start:stop]) for stop in range(2, len(words) + 1) for start in range(max(0, stop - longest), stop))
        for words in sentences
    )
    model.fit(runs, (word for words in sentences for word in words))
    return model


def distribution(model: Any, vocabulary: list[str], context: list[str]) -> list[float]:
    return [model.score(word, context) for word in vocabulary]


def factors(model: Any, words: list[str]) -> list[float]:
    return [model.score(words[place], words[max(0, place - 2) : place]) for place in range(1, len(words))]


def texts() -> Iterator[tuple[str, str]]:
    yield "the built-in story", story()
    yield "50,000 invented words", invented(50_000)
    for path in filter(None, os.environ.get("BAYES_LAB_TEXTS", "").split(os.pathsep)):
        yield Path(path).name, Path(path).read_text(encoding="utf-8")


def comparisons() -> Iterator[Comparison]:
    for name, written in texts():
        text = Text(written)
        sentences = sentences_of(text)
        yield compare(
            f"counting runs of words, {name}", "nltk.lm", partial(Text, written), partial(fit, MLE, sentences)
        )
        words = next(words for words in sentences[len(sentences) // 2 :] if len(words) > 10)
        for kind in WittenBellInterpolated, MLE:
            model, peer = CountingModel(text, 2, smoothing=kind is not MLE), fit(kind, sentences)
            ours, theirs = (
                partial(model.predict, " ".join(words[1:5])),
                partial(distribution, peer, text.words, words[3:5]),
            )
            assert np.allclose(ours().probabilities, theirs(), rtol=1e-9, atol=0)
            yield compare(f"next-word distribution, {name}", f"nltk.lm {kind.__name__}", ours, theirs)
            our_chain, their_chain = partial(model.chain, " ".join(words[1:])), partial(factors, peer, words)
            assert np.allclose(our_chain().factors, their_chain(), rtol=1e-9, atol=0)
            yield compare(f"a sentence's factors, {name}", f"nltk.lm {kind.__name__}", our_chain, their_chain)


def notes() -> Iterator[str]:
    written = invented(1_000_000)[:5_000_000]
    tracemalloc.start()
    text = Text(written)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield (
        f"A 5 MB text ({text.length:,} words) is counted in {duration(seconds(partial(Text, written)))}, peaks at "
        f"{peak / 1e6:.0f} MB and keeps {kept / 1e6:.0f} MB. A new prompt's ten likeliest words then take "
        f"{duration(seconds(lambda: CountingModel(text).predict('w1 w0').top()))}."
    )
