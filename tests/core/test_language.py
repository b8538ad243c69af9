import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from bayes_core.checks import BayesError
from bayes_core.language import END, CountingModel, Prediction, Text, counted_story, split_words
from tests.published import CASES

FRANCE = "The capital of France is"


def by_loop(sentences, history, word, context, smoothing):
    padded = [[END, *sentence, END] for sentence in sentences]
    history, probability = [END, *history], Fraction(0)
    for length in range(min(context, len(history)) + 1):
        wanted = history[len(history) - length :]
        seen = Counter(s[i] for s in padded for i in range(max(1, length), len(s)) if s[i - length : i] == wanted)
        if seen:
            imaginary = len(seen) if smoothing and length else 0
            probability = (seen[word] + imaginary * probability) / (seen.total() + imaginary)
    return float(probability)


@pytest.mark.parametrize("seed", range(40))
def test_the_model_agrees_with_a_plain_loop(seed):
    chance = random.Random(seed)
    sentences = [chance.choices("abc", k=chance.randint(1, 7)) for _ in range(chance.randint(1, 12))]
    settings = seed % 5, seed % 2 == 0
    model = CountingModel(Text(". ".join(map(" ".join, sentences))), *settings)
    words = [*chance.choices("aaabbbcccz", k=6), END]
    expected = [by_loop(sentences, words[:i], word, *settings) for i, word in enumerate(words)]
    assert model.chain(" ".join(words * 2)).factors == pytest.approx(expected * 2)
    for i, word in enumerate(words):
        prompt = "c a. " + " ".join(words[:i])
        prediction, tally = model.predict(prompt), model.tallies(prompt, word)[-1]
        assert prediction.probabilities.sum() == pytest.approx(1)
        assert prediction.top(9).get(word, 0) == tally.probability == model.chain(word, after=prompt).factors[0]
        assert tally.probability == pytest.approx(expected[i])
        lines = model.lines(prompt, word, most=1000)
        assert (len(lines), sum(line.word == word for line in lines)) == (tally.seen, tally.hits)


def test_the_published_bigrams():
    case = CASES["slp_bigram"]
    model = CountingModel(Text("\n".join(case["inputs"]["sentences"])), context=1, smoothing=False)
    pairs = [(given.replace("<s>", ""), word.replace("</s>", END)) for given, word in case["inputs"]["context_next"]]
    assert [model.chain(word, after=given).factors[0] for given, word in pairs] == pytest.approx(case["exact"]["p"])


@pytest.mark.parametrize("smoothing", [True, False])
def test_paris_needs_two_words_of_context(smoothing):
    assert CountingModel(counted_story(), 2, smoothing).predict(FRANCE).top()["Paris"] > 0.95
    assert CountingModel(counted_story(), 1, smoothing).predict(FRANCE).top()["Paris"] < 0.3


def test_smoothing_rescues_known_words_only():
    assert 0 < CountingModel(counted_story()).chain("banana", after=FRANCE).probability < 1e-3
    assert CountingModel(counted_story(), smoothing=False).chain("banana", after=FRANCE).probability == 0
    assert CountingModel(counted_story()).chain("zebra", after=FRANCE).probability == 0


def test_a_long_text_does_not_round_to_impossible():
    assert 0 < CountingModel(counted_story()).chain("banana " * 200).probability < Fraction(1, 10**400)


def test_drawing_tickets_gives_the_smoothed_probability():
    for word in "Paris", "Rome", "zebra":
        result = CountingModel(counted_story()).simulate(FRANCE, word, trials=100_000, seed=1)
        assert result.interval[0] <= result.exact <= result.interval[1]


def test_temperature():
    prediction = Prediction("abcd", np.array([0.4, 0.4, 0.2, 0]))
    assert prediction.tempered(0).top() == {"a": 0.5, "b": 0.5}
    assert prediction.tempered(0.5).top() == pytest.approx({"a": 4 / 9, "b": 4 / 9, "c": 1 / 9})
    assert prediction.beyond(2) == 0.2
    drawn = Counter(prediction.tempered(0.5).sample(seed=seed) for seed in range(900))
    assert drawn == pytest.approx({"a": 400, "b": 400, "c": 100}, abs=45)
    cold = Prediction("ab", np.array([0.999, 0.001])).tempered(1e-3).top()
    assert 0 < cold["b"] < cold["a"] < 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("_very_ well--said", ["very", "well", "said"]),
        ("cafe\u0301 हिन्दी Привет", ["café", "हिन्दी", "Привет"]),
        ("1,000.5 or 2. Title\r\n \r\nwrapped\nline", ["1,000.5", "or", "2", END, "Title", END, "wrapped", "line"]),
        ("<b>x</b>", ["b", "x", "b"]),
    ],
)
def test_split_words(text, words):
    assert split_words(text) == words


def test_any_word_of_a_text_can_be_appended_and_read_back():
    chance = random.Random(1)
    for _ in range(100):
        model = CountingModel(Text("a " + "".join(chance.choices("abAßıİé1 \n.,'’-!<$\0", k=40))))
        for word in model.text.words:
            for prompt in "", "a":
                assert model.text.numbers(split_words(model.extend(prompt, word)))[-1] == model.text.words.index(word)


def test_capitals_make_no_difference_and_the_usual_spelling_is_shown():
    text = Text("The cat saw the dog and the Nile?! NILE. Nile")
    assert (text.words, text.length, text.sentences) == ([END, "the", "cat", "saw", "dog", "and", "Nile"], 10, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Text("?! ..."), "at least one word"),
        (lambda: Text(b"bytes"), "text must be a string"),
        (lambda: CountingModel("a b"), "must be a Text"),
        (lambda: CountingModel(counted_story(), 5), "context"),
        (lambda: CountingModel(counted_story()).chain(", ;"), "no word"),
        (lambda: CountingModel(counted_story()).predict("").tempered(-1), "temperature"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(BayesError, match=message):
        call()
