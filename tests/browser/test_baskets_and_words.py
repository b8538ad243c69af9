from pathlib import Path

from playwright.sync_api import expect


def test_an_item_is_added_by_typing_and_the_rules_download(visit):
    page = visit("baskets?picture=table")
    box = page.get_by_label("X: if a basket holds: add an item")
    box.fill("lunchmeat")
    box.press("Enter")
    expect(page.locator(".bl-stage .bl-answer")).to_contain_text("62.22%")
    expect(box).to_have_value("")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 1,671 rules as CSV").click()
    assert len(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()) == 1 + 1671


def test_typing_and_then_clicking_a_word_goes_on_from_what_was_typed(visit):
    page = visit("next-word")
    box = page.get_by_label("The words so far")
    box.fill("The girl eats a")
    expect(page.locator(".bl-stage .bl-answer")).to_contain_text("eats a")
    page.locator("button.bl-word", has_text="banana").click()
    expect(box).to_have_value("The girl eats a banana")
