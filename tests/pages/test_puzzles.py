import re
from dataclasses import replace

import pytest

from bayes_core import boarding
from tests.pages.screen import Screen


@pytest.mark.parametrize(
    ("path", "link", "expected"),
    [
        ("exam-tickets", {}, ["easy ticket 1/3", "No place is better", "total probability", "of 200 exams"]),
        ("exam-tickets", {"place": 30}, ["easy ticket 1/3"]),
        ("exam-tickets", {"place": 2, "watch": 1, "gone": 1}, ["easy ticket 9/29", "exams with 1 easy ticket gone"]),
        ("exam-tickets", {"place": 30, "watch": 1, "gone": 9}, ["leaves **1 easy** out of **1**"]),
        ("exam-tickets", {"tickets": 500, "easy": 250, "place": 251}, ["(g = 124)", "(g = 125)", "(g = 126)"]),
        ("exam-tickets", {"easy": 0}, ["an easy one **0** times"]),
        ("exam-tickets", {"place": 1, "watch": 1}, ["see nobody else's ticket"]),
        ("exam-tickets", {"picture": "places"}, ["from 27% to 40%"]),
        ("exam-tickets", {"tickets": 5}, ["5 are easy", "easy ticket 100%"]),
        ("drunk-passenger", {}, ["own seat 1/2", "5.177 of 100", "of 500 flights"]),
        ("drunk-passenger", {"seats": 1000}, ["own seat 1/2"]),
        ("drunk-passenger", {"behind": 50, "picture": "everyone"}, ["own seat 51/52", "1/100 for the first"]),
        ("monty-hall", {}, ["Switching wins 2/3", "Staying wins 1/3", "of 100,000 games", "never shows it"]),
        ("monty-hall", {"doors": 10, "opened": 3}, ["Switching wins 3/20"]),
        ("monty-hall", {"host": "ignorant"}, ["Switching wins 1/2", "Staying wins 1/2", "showing the car: 33,"]),
        ("monty-hall", {"host": "biased"}, ["wins 2/3", "1/2 if he opens door 2, and 1 if he opens door 3"]),
        ("monty-hall", {"picture": "table"}, ["Door 1, yours 1/3 1/2 1/6 1/3", "Door 2, shut 1/3 1 1/3 2/3"]),
    ],
)
def test_shows(path, link, expected):
    text = Screen(path, **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_the_queue_agrees_with_what_was_watched():
    html = Screen("exam-tickets", place=12, watch=1, gone=7).html
    easy = ["bl-easy" in classes for classes in re.findall('class="(bl-student[^"]*)"', html)]
    assert (len(easy), sum(easy), sum(easy[:11])) == (30, 10, 7)


def test_the_seat_map_tells_its_flight():
    for seed in range(20):
        screen, taken = Screen("drunk-passenger", seats=6, seed=seed), boarding.board(6, seed=seed)
        assert ("You get your own seat." in screen.text) == (6 not in taken.values())
        assert screen.html.count("bl-wrong") == screen.html.count("bl-move") == (0 if taken == {1: 1} else len(taken))


@pytest.mark.parametrize("link", [{}, {"doors": 100, "opened": 50}, {"doors": 5, "host": "ignorant"}])
def test_a_game_in_progress_looks_the_same_wherever_the_car_is(link):
    screen = Screen("monty-hall", **link).edit("pick", 2)
    while not screen.page.studio.deciding:
        screen.edit("pick", 2)
    studio, seen = screen.page.studio, set()
    for car in 2, *studio.game.others[:2]:
        studio.game = replace(studio.game, car=car)
        seen.add(tuple(view.html + view.markdown for view in screen.views()))
    assert len(seen) == 1


def test_a_doors_chance_does_not_look_like_a_doors_number():
    lesson, _code = Screen("monty-hall").edit("pick", 1).html.split("The code")
    assert re.search(r">[01]</span>", lesson) is None


def test_the_seed_does_not_tell_where_the_car_is():
    assert len({Screen("monty-hall", doors=100).edit("pick", 1).page.studio.game.car for _ in range(10)}) > 1


def test_the_tally_counts_each_game_once_until_the_rules_change():
    screen, wins = Screen("monty-hall"), 0
    for _ in range(12):
        game = screen.edit("pick", 1).page.studio.game
        assert screen.edit("pick", 2).page.studio.game is game
        assert f"a goat behind door {game.opened[0]}" in screen.markdown
        wins += game.car != 1
        assert ("won the car" in screen.edit("decide", "random").edit("decide", 1).text) == (game.car != 1)
    assert f"Stayed: no games yet Switched: won {wins} of 12" in screen.text
    assert "Switched: no games yet" in screen.edit("doors", 4).text


def test_a_game_that_shows_the_car_is_discarded_in_plain_view():
    screen = Screen("monty-hall", host="ignorant")
    while screen.edit("pick", 1).page.studio.deciding:
        screen.edit("decide", 1)
    assert "This game is discarded" in screen.edit("decide", "random").text
    assert "Switched: no games yet Discarded: 1" in screen.text


def test_a_typed_door_is_checked():
    screen = Screen("monty-hall", doors=20)
    for text in "21", "0", "1.5", "goat", "":
        assert "is not a door from 1 to 20" in screen.edit("type_door", text).text
    game = screen.edit("type_door", 7).page.studio.game
    assert "already open" in screen.edit("type_door", game.opened[0]).text
    assert "You stayed with door 7" in screen.edit("type_door", 7).text
