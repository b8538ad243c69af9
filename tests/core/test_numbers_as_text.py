import contextlib
import random
from fractions import Fraction

import pytest

from bayes_core import formats
from bayes_core.checks import BayesError
from bayes_core.typed import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,125", "1/8"),
        ("0.099/1.098", "11/122"),
        ("0,099/1,098", "11/122"),
        ("99/1,098", "11/122"),
        ("1/1.125", "8/9"),
        ("1 in 1.000", "1/1000"),
        ("1.250", "5/4"),
        (" 9 % ", "9/100"),
        ("1 000", "1000"),
        ("1.234,5", "2469/2"),
        ("1,234.5", "2469/2"),
        ("−,5", "-1/2"),
        ("3 Out of 4", "3/4"),
        ("99,999%", "99999/100000"),
    ],
)
def test_spellings(text, value):
    assert read_number(text) == Fraction(value)


def test_a_lone_separator_groups_thousands_only_in_a_whole_number():
    assert read_number("1,250", whole=True) == read_number("1.250", whole=True) == 1250
    with pytest.raises(BayesError, match=r"could mean 1250 or 1\.25"):
        read_number("1,250")


@pytest.mark.parametrize("text", ["", "nan", "inf", "1/0", "1e999", "1e99999999", "1/2/3", "1 2", "1,2,3", "%"])
def test_junk(text):
    with pytest.raises(BayesError):
        read_number(text)


def test_random_text_is_a_number_or_a_message():
    chance = random.Random(0)
    for _ in range(20_000):
        with contextlib.suppress(BayesError):
            assert isinstance(
                read_number("".join(chance.choices("0123456789.,/% e-+in", k=chance.randint(0, 8)))), Fraction
            )


def test_printed_probabilities_read_back_and_are_never_falsely_certain():
    chance = random.Random(0)
    for _ in range(3000):
        small = 10 ** chance.uniform(-7.9, -0.01)
        for value in small, 1 - small:
            for text in formats.percent(value), formats.decimal(value):
                assert abs(read_number(text) - Fraction(value)) <= 0.051 * min(value, 1 - value), text


def test_beyond_the_digits_shown():
    tiny = Fraction(1, 10**400)
    assert [formats.percent(tiny), formats.decimal(1 - tiny), formats.decimal(5e-324)] == [
        "<1e-298%",
        ">0.99999999",
        "<1e-300",
    ]
