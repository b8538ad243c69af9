"""A lecturer and students, each in a browser context of their own."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.test_every_page import serious_violations


def open_poll(page):
    page.get_by_role("button", name="Open a poll").click()
    invitation = page.locator(".bl-invitation a")
    expect(invitation).to_contain_text("/vote/")
    return "vote/" + invitation.inner_text().rpartition("/")[2]


def vote(phone, guess):
    phone.get_by_role("textbox").fill(guess)
    phone.get_by_role("button", name="Send my guess").click()


def test_the_whole_flow(visit):
    lecturer, colleague = visit("medical-test?lecture=1", 1280, 720), visit("medical-test?lecture=1&prevalence=0.5")
    expect(lecturer.get_by_text("Phones cannot join")).to_contain_text("bayes-lab --share")
    ballot, other_ballot = open_poll(lecturer), open_poll(colleague)
    hasty, careful, late = (visit(ballot, 390, 844) for _ in range(3))
    assert "9.02" not in hasty.content() + lecturer.content()
    assert serious_violations(hasty, "main") == []

    vote(hasty, "<b>lots</b>")
    expect(hasty.get_by_role("alert")).to_have_text("“<b>lots</b>” is not a number.")
    vote(hasty, "99%")
    vote(careful, "1 in 11")
    expect(hasty.get_by_text("Your guess of 99% is in")).to_be_visible()
    hasty.reload()
    lecturer.reload()
    expect(lecturer.get_by_text("guessed so far")).to_have_text("2 guessed so far")

    # Copying the projector's address, and stepping on from it, does nothing to the poll.
    copycat = visit(lecturer.url.split("/", 3)[3] + "&step=answer")
    expect(copycat.get_by_role("button", name="Guesses")).to_have_count(0)
    late.reload()
    expect(late.get_by_role("textbox")).to_be_visible()

    lecturer.keyboard.press("PageDown")
    settle(lecturer)
    lecturer.reload()
    expect(lecturer.get_by_role("img", name="A histogram of 2 guesses")).to_be_visible()
    expect(lecturer.locator(".bl-key")).to_contain_text("leaves out the base rate")
    expect(hasty.get_by_text("You guessed")).to_contain_text("not the reverse")
    expect(careful.get_by_text("You guessed")).to_contain_text("Close")
    vote(late, "9%")
    expect(late.get_by_text("Voting closed")).to_be_visible()

    vote(visit(other_ballot), "99%")
    expect(colleague.get_by_text("guessed so far")).to_have_text("1 guessed so far")
    lecturer.get_by_role("button", name="End the poll").click()
    expect(lecturer.get_by_text("Chance that you are sick")).to_be_visible()
    careful.reload()
    expect(careful.get_by_text("no such poll")).to_be_visible()
