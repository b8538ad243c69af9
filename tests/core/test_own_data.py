import io

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from bayes_core import own_data
from bayes_core.checks import BayesError
from bayes_core.files import read_table, to_csv
from bayes_core.own_data.validation import deal

T = "x,class\n1,A\n2,A\n3,A\n5,B\n6,B\n7,B\n"
COLOURS = "colour,size,class\nred,small,A\nred,small,A\nblue,big,B\nblue,big,B\n"


def table(text, **options):
    return read_table(io.BytesIO(text.encode()), **options)


def study(text, **options):
    return own_data.study(own_data.prepare(table(text)), **options)


def predict(result, text):
    return own_data.predict(result, table(text, like=result.examples.table))


@pytest.mark.parametrize("name", own_data.SAMPLES)
def test_cross_validation_agrees_with_scikit_learn(name):
    examples = own_data.prepare(own_data.sample(name))
    result = own_data.study(examples, folds=7, seed=3)
    folds = PredefinedSplit(deal(examples.classes.codes, 7, 3))
    called = cross_val_predict(GaussianNB(var_smoothing=0), examples.clues, examples.classes.codes, cv=folds)
    assert np.array_equal(result.confusion.counts, pd.crosstab(examples.classes.codes, called))
    assert result.baseline == {"wine": 71 / 178, "cancer": 357 / 569}[name]
    assert "row" not in examples.clues


def test_every_fold_gets_its_share_of_every_class():
    classes = np.random.default_rng(0).integers(4, size=103)
    shares = pd.crosstab(classes, deal(classes, 5, seed=1)).to_numpy()
    assert np.ptp(shares, axis=1).max() == np.ptp(shares.sum(axis=0)) == 1


def test_a_class_of_one_row_is_never_recognised():
    result = study(T + "100,C\n", folds=20, equal_priors=True)
    assert (len(result.folds), result.confusion.total, result.confusion.counts[2, 2]) == (7, 7, 0)


def test_a_blank_is_left_out_of_the_explanation_and_the_export_alike():
    result = study("x,x,class\n1,1,A\n2,2,A\n3,3,A\n5,5,B\n6,6,B\n7,7,B\n")
    assert own_data.explain(result, {"x": 3.5, "x (2)": None}).posterior[0] == pytest.approx(0.952574, abs=1e-6)
    assert '3.5,,"A",0.952574,0.047426' in to_csv(predict(result, "x,x\n3.5,\n").frame).decode()


def test_columns_are_matched_by_name():
    with pytest.raises(BayesError, match=r"no column called “x”\. It has “X1”"):
        predict(study(T), "X1\n3.5\n")
    for text in "colour,size\nred,small\n", "note;SIZE;Colour \nhi;Small;RED\n":
        assert predict(study(COLOURS), text).frame["P(A)"][0] == 0.9


@pytest.mark.parametrize(
    ("first", "second"),
    [(T, "3.5"), (COLOURS, "red,small"), (COLOURS, "green,tiny"), (COLOURS, "Red,small\nblue,big\n")],
)
def test_a_second_file_of_bare_rows_is_refused_for_having_no_header(first, second):
    with pytest.raises(BayesError, match="no header"):
        predict(study(first), second)


def test_a_second_file_of_names_alone_is_refused_for_having_no_rows():
    with pytest.raises(BayesError, match="header but no rows"):
        predict(study(COLOURS), "colour,size\n")


def test_one_bare_row_is_matched_by_position_to_a_table_without_a_header():
    result = study(COLOURS.partition("\n")[2])
    assert list(predict(result, "red,small").frame["P(A)"]) == [0.9]


def test_without_headers_columns_are_matched_by_position():
    result = study("A,1\nA,2\nA,3\nB,5\nB,6\nB,7\n")
    for text in "3.5\n", "?,3.5\n":
        assert own_data.predict(result, table(text, header=False)).frame["P(A)"][0] == 0.952574
    with pytest.raises(BayesError, match="by position"):
        own_data.predict(result, table("1,2,3\n", header=False))


def test_a_second_file_is_read_as_the_first_was():
    result = study("rooms;cost;class\n1;1,5;A\n1;2,5;A\n3+;1.000,5;B\n3+;1.500,5;B\n")
    explained = own_data.explain(result, {"rooms": "1", "cost": 1250})
    assert predict(result, "rooms\tcost\n1\t1.250\n").frame["P(B)"][0] == round(explained.posterior[1], 6)
    assert explained.winners == ["B"]


def test_row_numbers_are_left_out():
    result = study("Id,x,class\n" + "".join(f"{n + 1},{n % 2 + 1},{'AB'[n // 4]}\n" for n in range(8)))
    assert list(result.examples.clues) == ["x"]
    assert own_data.explain(result, {"x": 1}).posterior == pytest.approx((0.5, 0.5))


def test_none_is_a_category():
    result = study("Collateral,class\nNone,A\nNone,A\nCar,B\nCar,B\n")
    assert own_data.explain(result, {"Collateral": "none"}).posterior[0] == pytest.approx(0.75)
    assert predict(result, "Collateral\nNone\n").frame["P(A)"][0] == 0.75


def test_ties_impossible_rows_and_new_categories_are_said():
    rows = "colour,size,class\nred,big,A\ngreen,small,a\n"
    smoothed, raw = (predict(study(COLOURS, alpha=alpha), rows) for alpha in (1, 0))
    assert list(smoothed.frame["remark"]) == ["a tie", ""]
    assert smoothed.frame["P(A)"][1] == 0.75
    assert "“green”" in " ".join(smoothed.notes)
    assert raw.frame[["predicted class", "P(A)"]].iloc[0].isna().all()
    assert raw.notes[0] == "The file gives the class of 2 rows: 1 predicted right."


def test_an_exported_file_can_be_classified_again():
    result = study(T)
    again = predict(result, to_csv(predict(result, "x\n3.5\n").frame).decode())
    assert again.frame["P(A)"][0] == again.frame["P(A) (new)"][0] == 0.952574


def test_a_row_with_no_class_is_not_a_class():
    examples = own_data.prepare(table(T + "4,\n4,NA\n"))
    assert (list(examples.classes.categories), examples.unlabelled) == (["A", "B"], 2)


def test_a_column_can_be_used_otherwise():
    read = table("x,y,class\n1,low,0\n2,1.5,0\n1,2,1\n2,high,1\n")
    examples = own_data.prepare(read, "class", {"x": "category", "y": "number"})
    assert list(examples.clues["x"]) == ["1", "2", "1", "2"]
    assert np.array_equal(examples.clues["y"], [np.nan, 1.5, 2, np.nan], equal_nan=True)
    assert list(examples.classes) == ["0", "0", "1", "1"]


@pytest.mark.parametrize(
    ("text", "target", "uses", "cause"),
    [
        ("x,y\n" + "".join(f"{n % 7},{n}\n" for n in range(101)), "y", {}, "101 different values"),
        ("x,y\n1,A\n5,A\n", "y", {}, "only one value"),
        ("x,y\n1,A\n5,B\n", "y", {}, "more than one row"),
        ("x\n1\n5\n", None, {}, "Only one column"),
        (T, "z", {}, "no column called “z”"),
        (T, None, {"x": "out"}, "nothing to learn from"),
        (COLOURS, None, {"size": "number"}, "no numbers"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(text, target, uses, cause):
    with pytest.raises(BayesError, match=cause):
        own_data.study(own_data.prepare(table(text), target, uses))
