import sys

import pytest

from tests.pages.screen import Screen


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.delenv("BAYES_LAB_MODEL", raising=False)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["“Paris” next 96.03%", "20 of 20 cases", "pip install"]),
        ({"smoothing": 0}, ["“Paris” next 100%"]),
        ({"context": 1}, ["“Paris” next 16.71%", "20 of 82", "the last word of"]),
        ({"context": 0}, ["21 of 770 words", "It sees none of"]),
        ({"word": "banana"}, ["“banana” next 0.00438%"]),
        ({"word": "zebra"}, ["“zebra” next 0%", "Unknown word"]),
        ({"word": "New York"}, ["Ask about one word"]),
        ({"prompt": "Norway is"}, ["“Norway” is an unknown word, so the model backs off to 1 word"]),
        ({"prompt": "is Norway"}, ["backs off to no context"]),
        ({"prompt": "Rome apple"}, ["“Rome apple” is not in the text, so the model backs off"]),
        ({"prompt": "Paris.", "word": ""}, ["At the start of a sentence, the text has “the”"]),
        ({"temperature": 0}, ["Paris 100% was 96.03%", "“Paris” next, at temperature 1 96.03%"]),
        ({"picture": "lines"}, ["14 of the 20 places", "the largest city in France is Paris."]),
        ({"picture": "chain_rule", "smoothing": 0, "prompt": "The girl", "word": "eats"}, ["eats 0.2", "= 0.009"]),
        ({"model": "neural"}, ["“neural” is not one of story, own"]),
        ({"model": "own"}, ["Upload or paste a text"]),
    ],
)
def test_shows(link, expected):
    text = Screen("next-word", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_words_can_be_clicked_sampled_and_taken_back():
    screen = Screen("next-word", temperature=0).edit("go_on", "Paris").edit("sample").edit("sample")
    assert (screen.page.prompt, screen.page.word) == ("The capital of France is Paris. The", "")
    assert screen.edit("take_back").edit("take_back").page.prompt == "The capital of France is Paris"


def test_a_word_with_an_apostrophe_is_taken_back_whole():
    assert Screen("next-word", prompt="I don’t").edit("take_back").page.prompt == "I"


def test_a_guess_from_the_plain_counts_is_diagnosed():
    assert "leaves out smoothing" in Screen("next-word", guess=1).edit("commit_guess", "100%").text


def test_clicking_stops_at_the_longest_prompt():
    screen = Screen("next-word", prompt="is " * 133).edit("go_on", "Paris")
    assert "limited to 400 characters" in screen.text
    assert screen.page.prompt == "is " * 133


def test_a_visitors_text_is_learnt_and_stays_out_of_the_link():
    screen = Screen("next-word", model="own", smoothing=0).edit("file", "Secret tea. Secret tea. Secret jam.")
    assert "“tea” next 66.67%" in screen.edit("sample").text
    assert "Secret" not in str(screen.visit.link())
    assert "at least one word" in screen.edit("file", "?!").text
    assert screen.page.own_prompt == "Secret"


def test_without_the_extra_a_chosen_model_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setenv("BAYES_LAB_MODEL", "a model without the extra")
    assert "needs the extra llm" in Screen("next-word", model="neural").text
    assert "96.03%" in Screen("next-word").text
