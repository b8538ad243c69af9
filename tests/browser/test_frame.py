"""The frame, through the medical test."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from benchmarks.harness import settle
from benchmarks.sliders import feel_of_ours
from pages.medical_test import MedicalTest


def answer(page):
    return page.locator(".bl-stage .bl-answer strong")


def link(page):
    settle(page)
    return dict(parse_qsl(urlsplit(page.url).query))


def type_in(page, label, text):
    page.get_by_label(f"{label}, exact value").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def test_the_answer_follows_a_drag_and_ends_where_it_is_released(visit):
    page = visit("medical-test")
    box = page.get_by_role("slider", name="Prevalence").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, middle, steps=15)
    expect(answer(page)).to_have_text("100%")
    page.mouse.move(box["x"] - 20, middle, steps=15)
    page.mouse.up()
    assert link(page)["prevalence"] == "1e-06"
    expect(answer(page)).to_have_text("0.00990%")
    expect(page.get_by_text("Picture 100,000,000 people")).to_be_visible()


def test_reset_straight_after_a_drag(visit):
    page = visit("medical-test")
    page.get_by_role("slider", name="Sensitivity").evaluate(
        """(slider) => {
            slider.value = 0;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
            [...document.querySelectorAll("button")].find((button) => button.textContent === "Reset").click();
        }"""
    )
    assert link(page)["sensitivity"] == "0.99"
    expect(answer(page)).to_have_text("9.02%")


@pytest.mark.parametrize("fault", ["socket.close()", "send.call(socket, text.replace('screen', 'junk'))"])
def test_a_move_that_the_live_socket_loses_goes_through_streamlit(visit, fault):
    page = visit("medical-test")
    page.evaluate(
        f"""() => {{
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {{
                const socket = this;
                if (socket.url.endsWith("/live")) (window.wasLost = true), {fault};
                else send.call(socket, text);
            }};
        }}"""
    )
    page.get_by_role("slider", name="Sensitivity").press("ArrowLeft")
    assert link(page)["sensitivity"] == "0.985"
    assert page.evaluate("wasLost")


def test_a_lectures_formula_follows_a_drag(visit):
    page = visit("medical-test?lecture=1&step=why")
    page.get_by_role("slider", name="Prevalence").hover(position={"x": 1, "y": 5})
    page.mouse.down()
    expect(page.get_by_text("Picture 100,000,000 people")).to_be_visible()


def test_what_streamlit_remembers_does_not_undo_a_move(visit):
    page = visit("medical-test?prevalence=0.002")
    type_in(page, "Prevalence", "1%")
    version = page.locator("[data-version]").first.get_attribute("data-version")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".bl-stage .main-svg").first).to_have_css("background-color", "rgb(18, 22, 29)")
    expect(answer(page)).to_have_text("50%")
    page.locator("h1").click()
    page.keyboard.press("r")  # Streamlit's key for running the app again, with the link that it arrived by
    expect(page.locator("[data-version]").first).not_to_have_attribute("data-version", version)
    assert link(page)["prevalence"] == "0.01"
    expect(answer(page)).to_have_text("50%")
    expect(page.locator(".katex-display .katex-html")).to_contain_text("=50%")


def test_guess_first_follows_to_the_next_lesson(visit):
    page = visit("medical-test")
    page.get_by_role("switch", name="Guess first").click()
    assert link(page)["guess"] == "1"
    page.locator(".bl-next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Conditional probability")
    expect(page.get_by_label("Your guess")).to_be_visible()


def test_a_download_button_comes_and_goes_with_its_picture(visit):
    page = visit("baskets")
    for tab, downloads in ("All rules: table", 1), ("This rule", 0), ("Bought with X", 0), ("All rules: scatter", 1):
        page.get_by_role("button", name=tab).click()
        settle(page)
        expect(page.get_by_role("button", name="Download 1,671 rules")).to_have_count(downloads)
        expect(page.get_by_role("heading", name="Check it")).to_have_count(1)


def test_a_legend_gets_its_room_after_a_picture_without_one(visit):
    page = visit("decisions?rule=referral&picture=bars", 390, 844)
    page.get_by_role("button", name="Expected loss").click()
    settle(page)
    legend, label = page.locator(".bl-stage .legend").bounding_box(), page.get_by_text("This customer: ").bounding_box()
    assert legend["y"] + legend["height"] < label["y"] + label["height"] / 2


def test_the_chart_never_blinks(visit):
    page = visit("medical-test")
    assert feel_of_ours(page, page.get_by_role("slider", name="Prevalence"), moves=3, drag_seconds=1).blank_frames == 0


def test_keyboard_and_touch(visit):
    page = visit("medical-test", 390, 844, has_touch=True)
    for _ in range(3):
        page.get_by_role("slider", name="Sensitivity").press("ArrowLeft")
    assert link(page)["sensitivity"] == "0.97"
    page.get_by_role("slider", name="Specificity").tap()
    expect(page.get_by_label("Specificity, exact value")).not_to_have_value("99%")
    assert 0.45 < float(link(page)["specificity"]) < 0.6


def test_typing_bad_input_and_reset(visit):
    page = visit("medical-test?sensitivity=junk&specificity=0.9")
    expect(page.get_by_role("alert")).to_contain_text("sensitivity")
    type_in(page, "Prevalence", "1/200")
    expect(page.get_by_label("Prevalence, exact value")).to_have_value("0.5%")
    type_in(page, "Sensitivity", "lots")
    expect(page.get_by_role("alert")).to_contain_text("“lots” is not a number")
    assert link(page).items() >= {"prevalence": "0.005", "sensitivity": "0.99", "specificity": "0.9"}.items()
    page.get_by_role("button", name="Reset").click()
    expect(answer(page)).to_have_text("9.02%")


def test_a_link_reproduces_the_screen(visit):
    page = visit("medical-test")
    page.get_by_role("button", name="Cancer screening").click()
    page.get_by_role("button", name="Run again").click()
    assert link(page)["seed"] != "1"
    second = visit(page.url.split("/", 3)[3])
    assert second.locator(".bl-answer").all_inner_texts() == page.locator(".bl-answer").all_inner_texts()
    type_in(second, "Prevalence", "50%")
    expect(answer(page)).to_have_text("7.76%")


def test_settings_survive_a_trip_back_forward_and_reload(visit):
    page = visit("")
    page.get_by_role("link", name="Start with the medical test").click()
    for prevalence in "2%", "1%":
        type_in(page, "Prevalence", prevalence)
    for leave, come_back in [
        (page.go_back, page.go_forward),
        (page.get_by_role("link", name="Bayes Lab").click, page.get_by_role("link", name="Start with").click),
    ]:
        leave()
        expect(page.get_by_role("heading", level=1)).to_have_text("Bayes Lab")
        assert link(page) == {}
        come_back()
        expect(answer(page)).to_have_text("50%")
        assert link(page)["prevalence"] == "0.01"
    page.reload()
    expect(answer(page)).to_have_text("50%")


@pytest.mark.parametrize("moved", [False, True])
def test_an_open_page_carries_on_after_a_server_restart(visit, moved):
    with harness.serve() as first:
        page = visit(f"medical-test?prevalence={0.002 if moved else 0.01}", base=first.url)
        if moved:
            type_in(page, "Prevalence", "1%")
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
    page.get_by_role("slider", name="Specificity").press("ArrowLeft")
    with harness.serve(port=first.port):
        expect(answer(page)).to_have_text("40%", timeout=90_000)
        assert link(page).items() >= {"prevalence": "0.01", "specificity": "0.985"}.items()


def test_leaving_in_the_middle_of_a_move(visit):
    page = visit("medical-test")
    for delay in 0, 60, 140:
        page.get_by_role("slider", name="Sensitivity").press("ArrowLeft")
        page.wait_for_timeout(delay)
        page.locator(".bl-next").evaluate("(link) => link.click()")
        page.get_by_label("P(A), exact value").fill("25%")
        page.keyboard.press("Enter")
        expect(page.locator(".bl-question")).to_contain_text("25%", timeout=15_000)
        assert "prevalence" not in link(page)
        page.go_back()
        shown = page.get_by_label("Sensitivity, exact value").input_value()
        assert float(link(page)["sensitivity"]) == pytest.approx(float(shown.rstrip("%")) / 100)


def test_charts_follow_the_theme_and_download(visit):
    page = visit("medical-test", color_scheme="dark")
    chart = page.locator(".bl-stage .main-svg").first
    expect(chart).to_have_css("background-color", "rgb(18, 22, 29)")
    page.emulate_media(color_scheme="light")
    expect(chart).to_have_css("background-color", "rgb(255, 255, 255)")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this chart").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_code_is_copied_as_it_was_written(visit):
    page = visit("medical-test", permissions=["clipboard-read"])
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == MedicalTest().code().strip()


def test_guess_first(visit):
    page = visit("medical-test?guess=1")
    assert "9.02" not in page.content()
    page.get_by_label("Your guess").fill("99%")
    page.get_by_role("button", name="Commit my guess").click()
    expect(page.locator(".bl-feedback")).to_contain_text("not the reverse")
    expect(answer(page)).to_have_text("9.02%")


def test_focus_stays_near_a_button_that_becomes_disabled(visit):
    page = visit("medical-test?results=pp")
    page.get_by_role("button", name="Remove last").press("Enter")
    expect(page.get_by_role("button", name="Test again", exact=True)).to_be_focused()
