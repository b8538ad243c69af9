import pytest

from bayes_core.checks import BayesError
from bayes_core.guessing import Quiz
from pages.shared import polls, sharing

QUIZ = Quiz("Sick?", 0.09, {"that leaves out the base rate": 0.99})


def test_one_guess_each_until_the_reveal():
    poll = polls.Polls().open("lecturer", "", QUIZ)
    poll.vote("first", "50%")
    poll.vote("first", "9%")
    with pytest.raises(BayesError, match="not a number"):
        poll.vote("second", "lots")
    poll.vote("second", "12")
    poll.revealed = True
    with pytest.raises(BayesError, match="closed"):
        poll.vote("third", "9%")
    assert poll.guesses == [0.5, 0.12]


def test_limits_and_expiry():
    now = [0]
    board = polls.Polls(lambda: now[0])
    first, *_ = (board.open(str(owner), "", QUIZ) for owner in range(polls.MOST_POLLS))
    with pytest.raises(BayesError, match="200 polls"):
        board.open("one more", "", QUIZ)
    for voter in range(polls.MOST_VOTES):
        first.vote(str(voter), "1%")
    with pytest.raises(BayesError, match="full"):
        first.vote("one more", "1%")
    assert board.with_code(first.code.lower()) is board.owned_by("0") is first
    now[0] = polls.HOURS_KEPT * 3600 + 1
    assert board.with_code(first.code) is None
    assert board.open("one more", "", QUIZ).votes == {}


@pytest.mark.parametrize(
    ("page_url", "listening_on", "advertised", "expected"),
    [
        ("http://localhost:8501/iris", "127.0.0.1", "localhost", ("http://localhost:8501/", False)),
        ("http://127.0.0.1:8600/iris", "0.0.0.0", "192.0.2.7", ("http://192.0.2.7:8600/", True)),
        ("http://192.0.2.7:8501/iris", "0.0.0.0", "192.0.2.7", ("http://192.0.2.7:8501/", True)),
        ("https://lab.example/bayes/iris", "127.0.0.1", "localhost", ("https://lab.example/bayes/", True)),
    ],
)
def test_the_address_for_the_class(page_url, listening_on, advertised, expected):
    assert sharing.audience(page_url, "iris", listening_on, advertised) == sharing.Audience(*expected)


def test_a_link_too_long_for_a_qr_code():
    assert "too long" in sharing.qr_code("x" * 4000)
