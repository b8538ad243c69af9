from dataclasses import replace
from fractions import Fraction

import pandas as pd
import pytest

from bayes_core import bayes_table, medical, practice
from bayes_core.checks import BayesError
from bayes_core.naive_bayes import NaiveBayes

every_kind = pytest.mark.parametrize("kind", practice.KINDS)
DIAGNOSIS = medical.diagnose(Fraction("0.001"), Fraction("0.99"), Fraction("0.99"))
MEDICAL = replace(practice.problem("diagnostic", 1), answer=Fraction(11, 122), mistakes=medical.mistakes(DIAGNOSIS))
WEIGHT = replace(MEDICAL, answer=Fraction(1713, 10), mistakes={"that is the prior": 170}, unit="g")


def as_people_write(problem, value):
    value = float(value)
    if problem.unit is None:
        return [f"{value:.0%}", f"{value:.1%}", f"{value:.2f}", f"{value:.4f}".replace(".", ","), f"{value:.3g}"]
    return [f"{value:.3g}", f"{value:.2f}", f"{value:.2f} {problem.unit}"]


@pytest.mark.parametrize("text", ["9%", "0.09", "0,09", "11/122", "1 in 11", "9.02 %", "9", ".0901", "99/1098"])
def test_ordinary_rounding_passes(text):
    assert MEDICAL.mark(text).right


@pytest.mark.parametrize(
    ("text", "diagnosis"),
    [("99%", "not the reverse; or that leaves out the base rate"), ("0.00099", "joint"), ("8%", "not by one of the")],
)
def test_a_wrong_answer_is_diagnosed(text, diagnosis):
    mark = MEDICAL.mark(text)
    assert not mark.right
    assert diagnosis in mark.message


@pytest.mark.parametrize(
    ("answer", "text", "message"),
    [("0.414", "0.4", "too far"), ("0.16", "1 in 6", "too far"), ("0.4", " ", "first"), ("0.4", "-1", "not a prob")],
)
def test_what_cannot_be_marked_is_refused(answer, text, message):
    with pytest.raises(BayesError, match=message):
        replace(MEDICAL, answer=Fraction(answer)).mark(text)


def test_a_quantity_is_not_rounded_past_its_units():
    assert [WEIGHT.mark(text).right for text in ("171", "171,3 g", "172", "170")] == [True, True, False, False]
    assert not replace(WEIGHT, mistakes={"that is the prior": 170.6}).is_fair()


@every_kind
def test_the_answer_passes_and_no_mistake_does(kind):
    questions = set()
    for seed in range(25):
        problem = practice.problem(kind, seed)
        questions.add(problem.question)
        assert all(
            problem.mark(text).right for text in [str(problem.answer), *as_people_write(problem, problem.answer)]
        )
        assert len(problem.mistakes) >= 3
        for name, value in problem.mistakes.items():
            marks = [problem.mark(text) for text in as_people_write(problem, value)]
            assert all(not mark.right and name in mark.message for mark in marks), (problem, name)
    assert len(questions) >= 22
    assert len({"".join(filter(str.isalpha, question)) for question in questions}) >= 3


def test_naive_bayes_by_hand_agrees_with_the_classifier():
    for seed in range(10):
        problem = practice.problem("naive-bayes", seed)
        table = bayes_table.read(problem.settings["table"])
        rows = [
            (name, *(row < int(cell.split("/")[0]) for cell in cells))
            for name, size, *cells in table.rows
            for row in range(int(size))
        ]
        frame = pd.DataFrame(rows, columns=["class", *table.observations])
        model = NaiveBayes(alpha=0).fit(frame.drop(columns="class"), frame["class"])
        [chances] = model.predict_proba(pd.DataFrame([dict.fromkeys(table.observations, True)]))
        assert chances[list(model.classes_).index(table.names[0])] == pytest.approx(problem.answer)


def test_a_set_that_was_handed_out_stays_the_same():
    answers = " ".join(str(problem.answer) for problem in practice.problem_set(seed=1, size=9))
    assert answers == "5/9 11/200 5/27 3/11 10/29 60 8/25 156 24/29"


def test_an_unknown_kind_is_named():
    with pytest.raises(BayesError, match="kind must be one of conditional"):
        practice.problem("poker", 1)
