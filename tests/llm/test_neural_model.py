"""Run with the extra llm installed, and BAYES_LAB_TEST_MODEL=HuggingFaceTB/SmolLM2-135M."""

import math
import os

import pytest

from bayes_core import llm
from bayes_core.checks import BayesError
from pages.next_word import server_model
from tests.pages.screen import Screen
from tests.pages.test_every_page import HOSTILE, assert_sound

NAME = os.environ.get("BAYES_LAB_TEST_MODEL")
FRANCE = "The capital of France is"
pytestmark = pytest.mark.skipif(not NAME, reason="BAYES_LAB_TEST_MODEL names no model")


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("BAYES_LAB_MODEL", NAME)
    return server_model.start_loading().result()


def test_an_example_makes_paris_near_certain(model):
    assert 0.01 < model.predict(FRANCE).top()[" Paris"] < 0.5
    assert model.predict(f"The capital of Italy is Rome. {FRANCE}").top()[" Paris"] > 0.9
    assert 0 < model.chain(" banana", after=FRANCE).probability < 1e-5
    assert model.predict("").probabilities.sum() == pytest.approx(1)


def test_the_chain_rule_agrees_with_the_librarys_loss_and_with_word_by_word(model):
    import torch

    chain = model.chain(f"{FRANCE} Paris.")
    assert "".join(chain.words) == f"{FRANCE} Paris."
    tokens = torch.tensor([model._tokenizer.encode(f"{FRANCE} Paris.")])
    loss = model._network(tokens, labels=tokens).loss.item()
    assert -sum(map(math.log, chain.factors[1:])) / (len(chain.words) - 1) == pytest.approx(loss, rel=1e-4)
    one_by_one = [model.chain(word, after="".join(chain.words[:n])).factors[0] for n, word in enumerate(chain.words)]
    assert chain.factors == pytest.approx(one_by_one, rel=1e-3)
    assert model.chain(" Paris.", after=FRANCE).factors == chain.factors[-2:]


def test_a_typed_word_gets_the_space_that_it_needs(model):
    typed = [("is", "Paris "), ("is ", "1"), ("", "The"), ("is", "."), ("is", " Paris")]
    assert [model.as_next(*pair) for pair in typed] == [" Paris", "1", "The", ".", " Paris"]


def test_a_long_text_is_refused(model):
    for text in "1" * (llm.MOST_TOKENS + 1), "word " * 10**6:
        with pytest.raises(BayesError, match="at most 128"):
            model.predict(text)


def test_a_busy_model_refuses_new_work_but_remembers_old(model, monkeypatch):
    known = model.predict(FRANCE)
    monkeypatch.setattr(llm, "_PATIENCE", 0)
    with model._lock:
        assert model.predict(FRANCE) is known
        with pytest.raises(BayesError, match="busy"):
            model.predict("Something new")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(BayesError, match="could not be loaded"):
        llm.NeuralModel(str(tmp_path))


@pytest.mark.usefixtures("model")
@pytest.mark.parametrize(
    "link", [{}, {"prompt": "", "word": ""}, {"prompt": HOSTILE, "word": HOSTILE}, {"prompt": "🙂" * 400}, {"guess": 1}]
)
def test_the_page(link):
    for screen in Screen("next-word", model="neural", **link).views():
        assert_sound(screen)
        assert "<i>x" not in screen.html
        assert "could not" not in screen.text


@pytest.mark.usefixtures("model")
def test_a_token_can_be_clicked_and_the_code_prints_what_is_shown(capsys):
    screen = Screen("next-word", model="neural")
    assert "␣Paris" in screen.text
    exec(screen.page.code(), {})
    assert float(capsys.readouterr().out.split()[0]) == pytest.approx(float(screen.page.asked.probability))
    assert screen.edit("go_on", " Paris").page.prompt == f"{FRANCE} Paris"
