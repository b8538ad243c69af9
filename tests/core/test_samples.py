import math
import random
import statistics

import pytest

from bayes_core import estimation, samples
from bayes_core.checks import BayesError


def test_a_sample_closes_in_on_its_hidden_mean():
    summary = samples.summarise(samples.draw(2, 100_000, seed=5))
    assert (summary.mean, summary.ml_variance) == pytest.approx((samples.hidden_mean(5), 4), abs=0.06)


@pytest.mark.parametrize("values", [[2, 4, 9], [1e9 + 1, 1e9 + 2, 1e9 + 4], [0.1] * 7, list(range(20_000))])
def test_both_variances(values):
    summary = samples.summarise(values)
    expected = statistics.mean(values), statistics.pvariance(values), statistics.variance(values)
    assert (summary.mean, summary.ml_variance, summary.unbiased_variance) == pytest.approx(expected, abs=0, rel=1e-12)


@pytest.mark.parametrize("values", [[], [math.nan], [1, math.inf], [[1, 2]], ["x"], 3])
def test_what_is_not_a_sample_is_refused(values):
    with pytest.raises(BayesError, match="values"):
        samples.summarise(values)


def test_values_read_back_however_they_are_set_apart():
    chance = random.Random(0)
    for _ in range(200):
        values = [round(chance.uniform(-2000, 2000), chance.randint(0, 2)) for _ in range(chance.randint(3, 9))]
        separator = chance.choice([" ", "\n", "\r\n", "\t", ";", "; ", ", ", ",", ",\n"])
        point = "." if separator == "," else chance.choice(".,")
        text = separator.join(f"{value:g}".replace(".", point) for value in values) + chance.choice(
            ["", "\n", separator]
        )
        assert samples.read_values(text).tolist() == values, text


def test_any_text_gives_finite_values_or_a_message():
    chance = random.Random(1)
    for _ in range(500):
        try:
            values = samples.read_values("".join(chance.choices("019.,;-e/% \n[na", k=chance.randint(0, 9))))
        except BayesError:
            continue
        assert all(map(math.isfinite, values))


@pytest.mark.parametrize(
    ("text", "message"), [("1 2 NA", "Value 3: “NA”"), ("5,8", "one value or two"), ("1,250 3", "1250 or 1.25")]
)
def test_doubtful_values_are_refused(text, message):
    with pytest.raises(BayesError, match=message):
        samples.read_values(text)


def test_growth_follows_the_sample_and_passes_through_the_present():
    values = samples.draw(4, 1000, seed=1)
    growth = samples.mean_as_values_arrive(0, 2, 4, values, 123)
    assert {1, 123, 1000} <= set(growth)
    for n, estimate in growth.items():
        assert estimate.map == pytest.approx(estimation.normal_mean(0, 2, 4, n, values[:n].mean()).map)
    assert samples.proportion_if_repeated(3, 13, 5, 10)[1000] == estimation.proportion(3, 13, 500, 1000)
