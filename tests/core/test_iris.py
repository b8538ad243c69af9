import random

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB

from bayes_core import iris
from bayes_core.checks import BayesError
from bayes_core.iris import assumptions, flowers, naming, study
from bayes_core.iris.resemblance import doubt

SIZES, NAMES = load_iris(return_X_y=True)
FIRST = (5.1, 3.5, 1.4, 0.2)


def test_it_agrees_with_scikit_learn_and_refuses_no_real_flower():
    known, _, names, _ = train_test_split(SIZES, NAMES, test_size=0.3, random_state=42)
    expected = GaussianNB(var_smoothing=0).fit(known, names).predict_proba(SIZES)
    for flower, name, posterior in zip(SIZES, NAMES, expected, strict=True):
        found = iris.identify(flower)
        assert found.explanation.posterior == pytest.approx(posterior, rel=1e-9, abs=0)
        assert found.verdict
        assert doubt(flower, np.arange(3) == name) is None
        assert all(doubt(np.where(np.arange(4) == alone, flower, None), [1, 1, 1]) is None for alone in range(4))


@pytest.mark.parametrize(
    ("flower", "priors", "reason"),
    [
        ((58, 27, 41, 10), None, "looks like millimetres"),
        ((None, None, 41, None), None, "looks like millimetres"),
        ((2.3, 1.1, 1.6, 0.4), None, "looks like inches"),
        ((58, 2.7, 4.1, 1.0), None, "None of them has a sepal length of 58 cm"),
        ((5.1, 3.5, 6.5, 0.2), None, "sepal width and petal width point to setosa; petal length points to virginica"),
        ((3.8, 4.6, 0.9, 0.55), None, "nearest to setosa, but together too far"),
        (FIRST, (0, 1, 1), "only setosa, which your priors rule out"),
    ],
)
def test_a_flower_like_no_species_gets_a_reason_and_no_verdict(flower, priors, reason):
    found = iris.identify(flower, priors)
    assert found.verdict == []
    assert reason in found.doubt.reason


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"flower": [1, 2, 3]}, "four values"),
        ({"flower": [5, 3, -1, 1]}, "petal length"),
        ({"flower": FIRST, "priors": [1, 1]}, "three weights"),
        ({"flower": FIRST, "priors": [0, 0, 0]}, "prior"),
        ({"flower": FIRST, "test_share": 1}, "test_share"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(BayesError, match=message):
        iris.identify(**arguments)


@pytest.mark.parametrize(
    "text",
    [
        "5.1,3.5,1.4,0.2",
        "5.1,3.5,1.4,0.2,",
        " 5.1  3.5 1.4   0.2\n",
        "5.1\t3.5\t1.4\t0.2\tsetosa",
        "5,1;3,5;1,4;0,2;I. setosa",
        "5,1 3,5 1,4 0,2",
        "5,1, 3,5, 1,4, 0,2",
        "5.1, 3.5,1.4, 0.2",
        "1,5.1,3.5,1.4,0.2,Iris-setosa",
        '"1",5.1,3.5,1.4,0.2,"setosa"',
        "1   5.1   3.5   1.4   0.2  setosa",
        "array([[5.1, 3.5, 1.4, 0.2]])",
        "[5.1 3.5 1.4 0.2]",
        "5.1 cm, 3.5cm, 1.4 cm, .2 cm",
        "| 5.1 | 3.5 | 1.4 | 0.2 |",
        "5.1,3.5,1.4,0.2,0",
        "0   5.1   3.5   1.4   0.2   0",
        "c(5.1, 3.5, 1.4, 0.2)",
        "5.1, 3.5, 1.4 and 0.2.",
        "5.1, 3.5 1.4, 0.2",
        "5.1 × 3.5 cm, 1.4x0.2 cm",
        "5.1/3.5/1.4/0.2",
        "51 35 14 2 mm",
        "Petal length 1.4, petal width 0.2, sepal length 5.1 cm, sepal width 3,5",
        "{'sepal length (cm)': 5.1, 'sepal_width': 3.5, 'Petal.Length': 1.4, 'PetalWidthCm': 0.2, 'species': 'setosa'}",
    ],
)
def test_a_pasted_row(text):
    assert iris.read_flower(text) == FIRST


@pytest.mark.parametrize(
    "text", ["5.1,,1.4,", "5.1\t\t1.4\t", "5.1 ? 1.4 NA", "5,1;;1,4;", "petal length=1.4 sepal length=5.1"]
)
def test_a_pasted_row_with_gaps(text):
    assert iris.read_flower(text) == (5.1, None, 1.4, None)


@pytest.mark.parametrize(
    "text",
    [
        "5.1 3.5 1.4",
        "5,1,3,5,1",
        "5,1,3,5,1,4,0,2",
        "a b c d",
        "5 3 0 1",
        "1 " * 200,
        "5cm 3cm 14mm 2mm",
        "5.1 sepal length 3.5 sepal width",
        "sepal length, sepal width",
    ],
)
def test_an_unclear_row_is_refused(text):
    with pytest.raises(BayesError):
        iris.read_flower(text)


def test_any_text_is_a_flower_or_a_clear_refusal():
    chance, read = random.Random(0), 0
    pieces = ["5", "1.4", "0,2", "1e999", "-", "?", "nan", "setosa", "1/0", "٣", "[", ""]
    for _ in range(2000):
        try:
            flower = iris.read_flower(chance.choice(",; \t").join(chance.choices(pieces, k=chance.randint(3, 5))))
        except BayesError:
            continue
        read += 1
        assert sum(iris.identify(flower).explanation.posterior) == pytest.approx(1)
    assert read > 50


def test_the_lookalikes_are_in_the_proportions_of_the_posterior():
    explanation = iris.identify([6.0, 2.9, 4.9, 1.6]).explanation
    _, alike = naming.lookalikes(explanation)
    assert np.divide(alike, sum(alike)) == pytest.approx(explanation.posterior)


@pytest.mark.parametrize("standardise", [False, True])
def test_standardising_changes_no_verdict(standardise):
    result = study.run(study.Setup(iris.MEASUREMENTS[2:], seed=0, standardise=standardise))
    assert result.confusion.counts.tolist() == [[16, 0, 0], [0, 17, 1], [0, 0, 11]]


def test_the_regions_are_the_classifiers_verdicts():
    plane = study.run(study.Setup(iris.MEASUREMENTS[:2], boost=5))
    across, up = np.linspace(4, 8, 9), np.linspace(2, 4.5, 7)
    expected = [[plane.model.predict([[x, y]])[0] for x in across] for y in up]
    leads = assumptions.margins(plane, across, up)
    assert leads.argmax(axis=0).tolist() == expected
    assert ((leads > 0).sum(axis=0) == 1).all()


def test_counting_twice_squares_the_likelihood_ratio():
    once, twice = (assumptions.repeated(study.Setup(), "petal length", copies).study for copies in (1, 2))
    odds = [result.probabilities[:, 1] / result.probabilities[:, 2] for result in (once, twice)]
    assert odds[1] == pytest.approx(odds[0] ** 2)  # The two priors are equal in this split.
    assert twice.confidence > once.confidence


@pytest.mark.parametrize("seed", [0, 7, 42])
def test_every_share_splits_as_scikit_learn_does(seed):
    for share in np.arange(10, 81) / 100:
        theirs = train_test_split(flowers.everyone().sizes, test_size=share, random_state=seed)
        for our_part, their_part in zip(flowers.split(share, seed), theirs, strict=True):
            assert np.array_equal(our_part.sizes, their_part)
