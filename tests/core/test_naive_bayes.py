import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from bayes_core.charts.likelihoods import likelihoods
from bayes_core.charts.naive_bayes import confusion_matrix, posteriors, tally
from bayes_core.checks import BayesError
from bayes_core.naive_bayes import NaiveBayes
from bayes_core.naive_bayes.scoring import confusion
from tests.published import CASES

X = np.array([1.0, 2, 3, 5, 6, 7])
Y = list("AAABBB")
P_OF_A = 0.952574
TOYS = [["red", "small"]] * 2 + [["blue", "big"]] * 2
TENNIS = """sunny hot high false no, sunny hot high true no, overcast hot high false yes, rainy mild high false yes,
rainy cool normal false yes, rainy cool normal true no, overcast cool normal true yes, sunny mild high false no,
sunny cool normal false yes, rainy mild normal false yes, sunny mild normal true yes, overcast mild high true yes,
overcast hot normal false yes, rainy mild high true no"""


def confusion_of(model, table, truth):
    return confusion(np.searchsorted(model.classes_, truth), model.classify(table).best, tuple(model.classes_))


def posterior(model, case):
    """The same by every route."""
    explained = model.explain(case).posterior
    assert model.predict_proba([case])[0] == pytest.approx(explained, abs=1e-9)
    assert model.classify([case]).probabilities[0] == pytest.approx(explained, abs=1e-9)
    assert np.exp(model.predict_log_proba([case])[0]) == pytest.approx(explained, abs=1e-9)
    return explained


@pytest.mark.parametrize(
    ("columns", "case"),
    [
        ([X], [3.5]),
        ([X, [7] * 6], [3.5, 100000]),
        ([X, [0.3, 0.1 + 0.2] * 3], [3.5, 1]),
        ([X, [np.nan] * 6], [3.5, 1]),
        ([X / 100, [1e5, 2e5, 3e5] * 2], [0.035, 2e5]),
        ([X * 1e-6], [3.5e-6]),
        ([X * 1e-100], [3.5e-100]),
        ([X * 1e100], [3.5e100]),
        ([X + 1e9], [3.5 + 1e9]),
        ([X, X], [3.5, None]),
        ([X, X], [3.5, np.nan]),
        ([X, X], [3.5, pd.NA]),
    ],
)
def test_units_offsets_constants_and_blanks_change_nothing(columns, case):
    assert posterior(NaiveBayes().fit(np.transpose(columns), Y), case)[0] == pytest.approx(P_OF_A, abs=1e-6)


def test_a_narrow_class_far_from_the_others_keeps_its_digits():
    model = NaiveBayes().fit(np.append(X + 1e12, [0, 1e-3])[:, None], [*Y, "C", "C"])
    assert posterior(model, [3.5 + 1e12])[0] == pytest.approx(P_OF_A, abs=1e-6)


def test_a_constant_column_is_named():
    model = NaiveBayes().fit(pd.DataFrame({"x": X, "seven": 7, "word": "same"}), Y)
    [note] = model.explain({"x": 3.5, "seven": 100000, "word": "other"}).notes
    assert "says nothing: “seven”, “word”" in note


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("b", [[10], [10.1] * 3])
def test_a_class_with_no_spread_borrows_some(b, ddof):
    model = NaiveBayes(ddof=ddof).fit(np.array([1, 2, 3, *b])[:, None], ["A"] * 3 + ["B"] * len(b))
    assert model.predict([[9.9]]).tolist() == ["B"]
    assert model.bells_.variances[:, 0] == pytest.approx([2 / (3 - ddof)] * 2)
    assert "pooled spread. Here that is “B”" in model.explain([9.9]).notes[0]


def test_columns_with_no_spread_in_any_class_or_no_values_in_one():
    model = NaiveBayes().fit([[0, 1], [0, 3], [1, None], [1, None]], list("AABB"))
    assert model.predict([[0.1, 2], [0.9, 2]]).tolist() == ["A", "B"]
    assert posterior(model, [None, 2.5]) == pytest.approx((0.5, 0.5))


def test_an_unseen_category_is_skipped_and_named():
    model = NaiveBayes().fit(TOYS, list("AABB"))
    assert posterior(model, ["green", "small"])[0] == pytest.approx(0.75)
    assert "“green” was never seen" in model.explain(["green", "small"]).notes[0]


def test_impossible_under_every_class_has_no_winner():
    model = NaiveBayes(alpha=0).fit(TOYS, list("AABB"))
    for ask in model.predict, model.predict_proba, lambda rows: model.explain(rows[0]):
        with pytest.raises(BayesError, match="impossible under every class"):
            ask([["red", "big"]])
    verdicts = model.classify([["red", "big"], ["red", "small"]])
    assert verdicts.best.tolist() == [-1, 0]
    assert verdicts.probabilities.tolist() == [[0, 0], [1, 0]]
    assert not verdicts.tied.any()


def test_a_tie_is_a_tie():
    model = NaiveBayes().fit(TOYS, list("AABB"))
    assert model.explain(["red", "big"]).winners == ["A", "B"]
    assert model.classify([["red", "big"], ["red", "small"]]).tied.tolist() == [True, False]


def test_400_small_likelihoods_do_not_underflow():
    column = np.repeat([True, False, True, False], [101, 9899, 100, 9900])
    model = NaiveBayes(alpha=0).fit(pd.DataFrame(np.tile(column[:, None], 400)), np.repeat([0, 1], 10_000))
    assert posterior(model, [True] * 400)[0] == pytest.approx(0.981659, abs=1e-6)


@pytest.mark.parametrize("priors", [[0.7, 0.2, 0.1], {"C": 0.1, "A": 0.7, "B": 0.2}])
def test_priors_need_not_add_up_to_the_last_digit(priors):
    assert posterior(NaiveBayes(priors).fit(X[:, None], list("AABBCC")), [None]) == pytest.approx((0.7, 0.2, 0.1))


def test_columns_are_matched_by_name():
    model = NaiveBayes().fit(pd.DataFrame({"x": X, "z": [1, 2, 3] * 2}), Y)
    assert model.predict_proba(pd.DataFrame({"id": ["a"], "z": [2], "x": [3.5]}))[0, 0] == pytest.approx(P_OF_A, 1e-6)
    with pytest.raises(BayesError, match="no column called “x”"):
        model.predict(pd.DataFrame({"X1": [3.5], "z": [2]}))


def test_the_word_none_is_a_category_and_a_row_with_no_class_is_not_a_class():
    model = NaiveBayes().fit(pd.DataFrame({"c": ["None", "None", "Car", "Car", "Boat"]}), [*"AABB", None])
    assert posterior(model, ["None"]) == pytest.approx((0.75, 0.25))


@pytest.mark.parametrize(
    ("options", "rows", "classes", "message"),
    [
        ({"priors": [0.5, 0.6]}, X[:, None], Y, "add up to 1"),
        ({"priors": [1]}, X[:, None], Y, "one probability for each class"),
        ({"priors": [1.5, -0.5]}, X[:, None], Y, "priors must be"),
        ({"alpha": -1}, X[:, None], Y, "alpha"),
        ({"ddof": "1"}, X[:, None], Y, "ddof"),
        ({}, X, Y, "a row for each case"),
        ({}, [[1], [1, 2]], ["A", "B"], "same number"),
        ({}, X[:, None], Y[1:], "one class for each"),
        ({}, X[:, None], X / 7, "continuous"),
        ({}, X[:, None], [None] * 6, "no row has a class"),
        ({}, X[:, None], [*"AAA", 1, 1, 1], "mix"),
        ({}, [[1], [np.inf], [2], [3]], list("AABB"), "finite"),
        ({}, [[-1e300], [1e300], [2], [3]], list("AABB"), "finite"),
        ({}, pd.DataFrame([[1, 2]], columns=["a", "a"]), ["A"], "more than one column"),
    ],
)
def test_bad_training_input_is_named(options, rows, classes, message):
    with pytest.raises(BayesError, match=message):
        NaiveBayes(**options).fit(rows, classes)


@pytest.mark.parametrize(
    ("case", "message"), [(["tall"], "not “tall”"), ([np.inf], "finite"), ([1e200], "finite"), ([1, 2], "2 features")]
)
def test_a_bad_case_is_named(case, message):
    model = NaiveBayes().fit(X[:, None], Y)
    for ask in model.explain, lambda row: model.predict([row]):
        with pytest.raises(BayesError, match=message):
            ask(case)


def test_it_passes_scikit_learns_own_checks():
    results = check_estimator(NaiveBayes(), on_fail=None, on_skip=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_it_remembers_the_names_of_its_columns():
    model = NaiveBayes()
    assert not hasattr(model, "feature_names_in_")
    assert model.fit(pd.DataFrame({"x": X, "z": Y}), Y).feature_names_in_.tolist() == ["x", "z"]
    assert not hasattr(model.fit(X[:, None], Y), "feature_names_in_")


def test_it_must_be_fitted_first():
    with pytest.raises(NotFittedError):
        NaiveBayes().predict([[1]])


@pytest.mark.parametrize("seed", range(4))
def test_a_mixed_table_with_gaps_agrees_with_a_plain_loop(seed):
    chance, size = np.random.default_rng(seed), 30_000 if seed else 80
    y = pd.Series(chance.integers(3, size=size))
    table = pd.DataFrame({"a": chance.normal(y), "w": chance.choice(list("pqr"), size), "b": chance.gamma(y + 1)})
    table = table.mask(chance.random(table.shape) < 0.2).astype({"w": "category" if seed % 2 else "str"})
    found = NaiveBayes(ddof=1, alpha=0.5).fit(table, y).predict_proba(table)
    groups = [table[y == label] for label in range(3)]
    for row in chance.integers(size, size=6):
        joint = np.array([len(group) for group in groups], dtype=float)
        for name, value in table.iloc[row].dropna().items():
            for label, known in enumerate(group[name].dropna() for group in groups):
                if name == "w":
                    joint[label] *= ((known == value).sum() + 0.5) / (len(known) + 1.5)
                else:
                    joint[label] *= norm.pdf(value, known.mean(), known.std())
        assert found[row] == pytest.approx(joint / joint.sum())


def test_it_works_inside_scikit_learn():
    flowers, species = load_iris(return_X_y=True, as_frame=True)
    scores = cross_val_score(make_pipeline(StandardScaler(), NaiveBayes()), flowers, species, error_score="raise")
    assert scores.tolist() == cross_val_score(GaussianNB(), flowers, species).tolist()


def test_play_tennis():
    case, days = CASES["play_tennis"], np.array([day.split() for day in TENNIS.split(",")])
    query = list(case["inputs"]["query"].values())
    plain, smoothed = (NaiveBayes(alpha=alpha).fit(days[:, :4], days[:, 4]) for alpha in (0, 1))
    assert plain.explain(query).update.joint == pytest.approx(case["exact"]["joint"])
    assert posterior(plain, query) == pytest.approx(case["exact"]["posterior"])
    assert posterior(smoothed, query) == pytest.approx(case["exact"]["posterior_if_alpha_1"])


@pytest.mark.parametrize(("ddof", "answer"), [(1, "joint"), (0, "joint_if_ddof_0")])
def test_wikipedia_person(ddof, answer):
    inputs, exact = (CASES["wikipedia_person"][part] for part in ("inputs", "exact"))
    people = pd.DataFrame(inputs["rows"], columns=inputs["columns"])
    model = NaiveBayes(ddof=ddof).fit(people.drop(columns="sex"), people["sex"])
    assert model.explain(inputs["query"]).update.joint == pytest.approx(exact[answer], rel=1e-9, abs=0)


def test_r_on_iris():
    exact, (flowers, species) = CASES["e1071_iris"]["exact"], load_iris(return_X_y=True)
    model = NaiveBayes(ddof=1).fit(flowers, species)
    assert model.predict_proba(flowers[:1])[0] == pytest.approx(exact["posterior"], rel=1e-9, abs=0)
    assert confusion_of(model, flowers, species).counts.tolist() == exact["confusion"]


@pytest.mark.parametrize(("columns", "classes", "alpha"), [(1, 2, 1), (2, 3, 0), (500, 100, 1)])
def test_charts_of_any_table_are_small_valid_and_literal(columns, classes, alpha):
    chance = np.random.default_rng(0)
    y = np.array([f"<i>{label}" for label in range(classes)] * 4)
    values = (
        chance.normal(size=len(y)) if c % 2 else chance.choice(["<i>a", *"bcdefg"], len(y)) for c in range(columns)
    )
    table = pd.DataFrame({f"<i>{place}": column for place, column in enumerate(values)})
    model = NaiveBayes(alpha=alpha).fit(table, y)
    charts = [confusion_matrix(confusion_of(model, table, y))]
    for case in table.iloc[0], {}:
        charts += [draw(model.explain(case)) for draw in (posteriors, likelihoods, tally)]
    for chart in charts:
        assert len(chart.figure().data) <= 10
        assert "<i>" not in chart.to_json()
        assert len(chart.to_json()) < 120_000


def test_overwhelming_odds_can_be_drawn():
    chart = tally(NaiveBayes().fit([[0], [1], [5], [9]], list("AABB")).explain([1e30]))
    assert "over 1e999" in chart.to_json()


def test_the_tally_adds_up_to_the_posterior_odds():
    explanation = NaiveBayes([0.2, 0.8]).fit(np.transpose([X, X**2]), Y).explain([3.5, 20])
    odds = explanation.tally
    assert np.exp(odds.total) == pytest.approx(
        explanation.posterior[odds.favourite] / explanation.posterior[odds.rival]
    )
