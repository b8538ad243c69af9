"""Typing, following a link and downloading, on the practice page and the Bayes table."""

from playwright.sync_api import expect

from bayes_core import practice
from benchmarks.harness import settle


def test_a_problem_leads_to_its_table_and_back(visit):
    page = visit("practice?kinds=hypotheses&seed=3&size=2")
    first, second = practice.problem_set(3, 2, ["hypotheses"])
    page.get_by_label("Your answer").fill(str(first.answer))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="See these numbers").click()
    expect(page.locator(".bl-stage .bl-answer strong")).to_have_text(first.show(first.answer))

    for row in 1, 2, 3:
        for column in "Prior", "Likelihood 1":
            page.get_by_label(f"{column} of hypothesis {row}").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".bl-stage .bl-answer strong")).to_have_text("33.33%")

    settle(page)
    page.go_back()
    expect(page.locator(".bl-mark")).to_have_text("Right.")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".bl-exercise")).to_have_text(second.question)
    expect(page.get_by_label("Your answer")).to_have_value("")
    for label, has_answers in ("worksheet", False), ("answer key", True):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download the {label}").click()
        assert (second.written_answer in download.value.path().read_text(encoding="utf-8")) == has_answers
