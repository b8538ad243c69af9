import pytest

from tests.pages.screen import Screen

REFERRAL = {"rule": "referral", "bad_loan": 10, "lost_customer": 10, "referral": 3, "given": 1}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, ["By the threshold Lend", "73.71%", "invented", "**149** of the first group and **53**"]),
        ({"threshold": 0.75}, ["By the threshold Refuse"]),
        ({"income": 55, "assets": 110, "share": 0.5}, ["A tie: lend or refuse"]),
        ({"rule": "costs"}, ["Best action Refuse", "73.71%", "lend above 5/6 = 83.33%", r"p &= \frac{5}{6}"]),
        ({"rule": "costs", "given": 1, "repays": 0.9}, ["action Lend", "lending **50**, refusing **90**"]),
        ({"rule": "costs", "given": 1, "repays": "5/6"}, ["A tie: lend or refuse"]),
        ({"rule": "costs", "bad_loan": 0, "lost_customer": 0}, ["A tie", "lend or refuse whatever the chance"]),
        ({"rule": "costs", "bad_loan": -2}, ["defaults earns 2", "lend whatever the chance"]),
        (REFERRAL | {"repays": 0.5}, ["Best action Refer", "refer between 30% and 70%, refuse below and lend above"]),
        (REFERRAL | {"good_refusal": 4}, ["lend above 70% and refer below"]),
        (REFERRAL | {"repays": 0.7}, ["A tie: lend or refer"]),
        (REFERRAL | {"repays": 0.5, "referral": 5}, ["A tie: lend or refuse or refer"]),
        (REFERRAL | {"referral": 6}, ["lend above 50%", "referring never does better"]),
    ],
)
def test_shows(link, expected):
    text = Screen("decisions", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_the_boundary_moves_with_a_cost_and_the_axes_do_not():
    screen = Screen("decisions", rule="costs")
    before, after = screen.charts[0], screen.edit("bad_loan", 12).charts[0]
    (old,), (new,) = (
        [trace["y"][0] for trace in chart["data"] if trace.get("name", "").startswith("Boundary")]
        for chart in (before, after)
    )
    assert new > old
    assert after["layout"] == before["layout"]


def test_the_table_reads_and_is_edited_as_gains():
    screen = Screen("decisions", rule="costs", given=1, repays=0.9, picture="costs", reading="gain")
    assert 'value="-5"' in screen.html
    screen.edit("good_loan", "2", part="gain").edit("lost_customer", "0", part="gain")
    assert screen.page.loss == [[-2, 5], [0, 0]]
    assert "best: 1.3" in screen.text
    assert screen.visit.link()["lost_customer"] == "0"


def test_a_bad_cell_is_named_and_changes_nothing():
    screen = Screen("decisions", rule="costs", picture="costs").edit("good_refusal", "lots", part="loss")
    assert "“lots” is not a number" in screen.text
    assert screen.page.loss == [[0, 5], [1, 0]]


def test_a_guess_at_the_threshold_is_diagnosed():
    screen = Screen("decisions", rule="costs", guess=1)
    assert "83" not in screen.text
    assert "leaves out the costs" in screen.edit("commit_guess", "50%").text


@pytest.mark.parametrize(("rule", "anchor"), [("threshold", "left"), ("costs", "right")])
def test_the_customers_label_points_away_from_the_boundary(rule, anchor):
    assert Screen("decisions", rule=rule).charts[0]["layout"]["annotations"][0]["xanchor"] == anchor
