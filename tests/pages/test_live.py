from pages.medical_test import MedicalTest
from pages.shared import layout, live
from pages.shared.visit import Visit


def new_stage():
    return live.Stage(Visit(MedicalTest), layout.stage)


def test_a_whole_run_reuses_the_last_move_only_while_nothing_else_has_changed():
    stage = new_stage()
    html = stage.move([("prevalence", "", "1%")])
    stage.apply([])
    page, drawn = stage.settle()
    assert (page.prevalence, drawn) == (0.01, [html])
    assert stage.settle()[1] is None
    stage.move([("prevalence", "", "2%")])
    stage.apply([("reset", "", "")])
    page, drawn = stage.settle()
    assert (page.prevalence, drawn) == (0.001, None)


def test_only_a_short_message_with_a_living_stages_token_is_a_move():
    stage = new_stage()
    message = f'{{"stage": "{stage.token}", "edits": [["prevalence", "", "1%"]]}}'
    assert live.read_move(message) == (stage.move, [("prevalence", "", "1%")])
    for junk in "", "[]", "null", message.replace('"", ', ""), message.replace(stage.token, "x"), message + " " * 10**4:
        assert live.read_move(junk) is None
    del stage
    assert live.read_move(message) is None
