import pytest

from tests.pages.screen import Screen
from tests.published import CASES

FLAT_COIN = {"model": "coin", "alpha": 1, "beta": 1}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({"picture": "weights"}, ["60% sample mean and 40% prior mean", "1/σ₀² = 0.25", "N/σ² = 0.375"]),
        ({"source": "summary", **CASES["hippocampus"]["inputs"]}, ["(MAP) 5.78", "0.09701", "5.590 to 5.970"]),
        ({"source": "pasted", "values": "2 4 9", "prior_sd": "flat"}, ["likelihood 5; MAP 5;", "26 / 3 = 8.667"]),
        ({"source": "pasted", "values": "1000000.1 1000000.4", "sigma": 0.1, "prior_sd": "flat"}, ["1,000,000.25"]),
        ({"source": "pasted", "values": "2 four"}, ["Value 2: “four” is not a number"]),
        ({"n": 0, "prior_mean": 1.5}, ["(MAP) 1.5", "the posterior is the prior", "likelihood none"]),
        ({"n": 0, "prior_sd": "flat"}, ["You have no data yet", "there is no estimate"]),
        ({"prior_mean": 500}, ["so far apart"]),
        ({"model": "coin"}, ["likelihood 0.5; MAP 0.2917; posterior mean 0.3077", "Beta(8, 18)", "0.1495 to 0.4939"]),
        (FLAT_COIN | {"tosses": 3, "heads": 3}, ["(MAP) 1", "peak is at the edge", "mean is 0.8"]),
        (FLAT_COIN | {"tosses": 0}, ["(MAP) None", "flat, so it has no peak"]),
        ({"model": "coin", "alpha": 0.5, "beta": 0.5, "tosses": 0}, ["(MAP) None", "both edges"]),
    ],
)
def test_shows(link, expected):
    text = Screen("estimation", **link).text
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize(
    "link",
    [
        {"prior_mean": -1e6, "prior_sd": 0.1, "sigma": 0.1, "n": 1000},
        {"source": "summary", "sample_mean": 1e9, "sigma": 1e-3},
        {"model": "coin", "alpha": 1e6, "beta": 2, "tosses": 1_000_000, "heads": 0},
    ],
)
def test_all_three_peaks_stay_in_the_picture_when_far_apart(link):
    chart = Screen("estimation", **link).charts[0]
    low, high = chart["layout"]["xaxis"]["range"]
    for curve in chart["data"][1:4]:
        height, place = max(zip(curve["y"], curve["x"], strict=True))
        assert height > 0.95
        assert low <= place <= high


def test_the_axis_holds_still_while_the_prior_is_dragged():
    screen = Screen("estimation")
    spans = {tuple(screen.edit("prior_mean", stop, "thumb").charts[0]["layout"]["xaxis"]["range"]) for stop in (0, 999)}
    assert len(spans) == 1


def test_the_prior_slides_to_flat_and_to_where_the_data_are():
    screen = Screen("estimation", source="pasted", values="170 174")
    assert screen.edit("prior_sd", 999, "thumb").visit.link()["prior_sd"] == "flat"
    assert 150 < screen.edit("prior_mean", 0, "thumb").page.prior_mean < 170


def test_only_drawing_anew_changes_the_data():
    screen = Screen("estimation")
    first = screen.page.normal.values.tolist()
    assert "True mean" not in screen.html
    assert screen.edit("new_seed").edit("prior_mean", 3).edit("n", 50).page.normal.values.tolist()[:6] == first
    assert screen.edit("draw_anew").page.normal.values.tolist()[:6] != first
    assert "True mean" in screen.edit("truth", 1).html


@pytest.mark.parametrize("link", [{}, {"source": "pasted"}, {"source": "summary"}, {"n": 0}, {"model": "coin"}])
def test_the_code_prints_the_answer(link, capsys):
    page = Screen("estimation", **link).page
    exec(page.code(), {})
    assert float(capsys.readouterr().out.split()[1]) == pytest.approx(page.story.estimate.map)


@pytest.mark.parametrize(
    ("link", "phrase"),
    [
        ({"n": 1}, "**1** real one, reading"),
        ({"prior_sd": "flat"}, "That leaves your **6 real ones**"),
        ({"model": "coin", "tosses": 0}, "With no real ones, you still have **3 heads and 13 tails**"),
    ],
)
def test_the_argument_reads_well_with_little_to_pool(link, phrase):
    assert phrase in Screen("estimation", **link).text
