import html
import json
import re

import pytest

from pages.shared import catalog, live
from pages.shared.screen import Screen
from pages.shared.sharing import Audience
from pages.shared.visit import Visit


def new_screen(path="medical-test"):
    entry = catalog.BY_PATH[path]
    return Screen(entry, Visit(entry.load()), Audience("http://127.0.0.1/", reachable=False))


def pieces(answer):
    return re.findall(r'data-piece="(\w+)"', answer)


def test_a_drag_redraws_the_stage_and_the_rest_catches_up_with_the_link():
    screen = new_screen()
    stage = screen.drag([("prevalence", "", "1%")])
    assert pieces(stage) == ["stage"]
    assert "<strong>50%</strong>" in stage
    rest = html.unescape(screen.catch_up([]))
    assert pieces(rest) == ["toolbar", "rest"]
    assert 'data-link="prevalence=0.01&' in rest
    assert r"= 50\%" in rest


def test_the_last_stage_is_reused_only_while_nothing_else_has_changed():
    screen = new_screen()
    stage = screen.drag([("prevalence", "", "1%")])
    screen.apply([])
    assert screen.settle()[1] is stage
    screen.drag([("prevalence", "", "2%")])
    screen.apply([("reset", "", "")])
    page, stage = screen.settle()
    assert page.prevalence == 0.001
    assert "<strong>9.02%</strong>" in stage


@pytest.mark.parametrize("edit", [("source", "", "own"), ("picture", "", "table")])
def test_a_page_that_gains_an_uploader_or_a_download_is_left_to_streamlit(edit):
    screen = new_screen("baskets")
    assert screen.token in re.findall(r'data-plain="(.*?)"', screen.catch_up([]))
    assert pieces(screen.click([edit])) == ["toolbar", "stage"]
    assert screen.catch_up([]) == ""


def test_only_a_short_message_with_a_living_screens_token_is_a_move():
    screen = new_screen()
    message = json.dumps({"screen": screen.token, "kind": "drag", "edits": [["prevalence", "", "1%"]]})
    assert "<strong>50%</strong>" in live.read_move(message)()
    spoilt = [message.replace(*change) for change in [('"", ', ""), (screen.token, "x"), ("drag", "apply")]]
    for junk in "", "[]", "null", message + " " * 10**4, *spoilt:
        assert live.read_move(junk) is None
    del screen
    assert live.read_move(message) is None
