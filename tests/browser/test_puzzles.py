"""The games, in the real app."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.test_every_page import OVERFLOWING, serious_violations


def test_a_hundred_doors_fit_and_can_be_played_by_keyboard(visit):
    page = visit("monty-hall?doors=100&opened=98", reduced_motion="reduce")
    page.get_by_label("Door number").fill("37")
    page.keyboard.press("Enter")
    expect(page.locator(".bl-door:enabled")).to_have_count(2)
    assert page.evaluate(OVERFLOWING, ".bl-picture") == []
    assert serious_violations(page) == []
    page.keyboard.press("Shift+Tab")
    for label in "New game", "Pick at random", "Switch to door":
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_contain_text(label)
    expect(page.locator(".bl-tally")).to_contain_text("of 1")


def test_a_flight_plays_out_unless_motion_is_reduced(visit):
    page = visit("drunk-passenger")
    page.get_by_role("button", name="Another flight").click()
    settle(page)
    page.locator(".bl-playback").evaluate("""(flight) => {
        for (const clock of flight.getAnimations()) { clock.pause(); clock.currentTime = 1000; }
    }""")
    ending = page.locator(".bl-hops span").last
    expect(ending).to_have_css("opacity", "0")
    page.emulate_media(reduced_motion="reduce")
    expect(ending).to_have_css("opacity", "1")
