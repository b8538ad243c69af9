"""Every page in the real app."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.pages.test_every_page import every_page

BROKEN = "[data-testid=stException], .katex-error, .bl-problem"
OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
    .map((box) => box.className)"""


def serious_violations(page, within=".bl"):
    results = Axe().run(page, context=within).response["violations"]
    return [(found["id"], found["nodes"][0]["html"]) for found in results if found["impact"] in ("serious", "critical")]


@every_page
def test_fits_a_laptop_a_phone_and_a_projector_and_is_accessible(visit, path):
    page = visit(path)
    assert serious_violations(page) == []
    for scene in page.locator(".bl-stage").all():
        box = scene.bounding_box()
        assert box["y"] + box["height"] <= 768
    page.emulate_media(color_scheme="dark")
    for tab in page.locator(".bl-stage .bl-tabs button").all()[::-1]:
        tab.click()
        settle(page)
        assert page.locator(BROKEN).all_inner_texts() == []
    assert serious_violations(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function("document.querySelector('.bl').clientWidth < 390")
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
    assert page.locator(BROKEN).all_inner_texts() == []
    if page.locator(".bl-stage").count():
        assert_a_lecture_needs_no_scrolling(page)


def assert_a_lecture_needs_no_scrolling(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("switch", name="Lecture").click()
    expect(page.get_by_role("group", name="Step")).to_be_visible()
    settle(page)
    for step in page.get_by_role("group", name="Step").get_by_role("button").all():
        assert step.get_attribute("aria-pressed") == "true"
        assert page.locator(".katex-display").count() == (step.inner_text() == "Why")
        boxes = "[data-testid=stMain], .bl-panel, .bl-shown, .bl-picture, .bl-prose, div[data-tex]"
        assert page.evaluate(OVERFLOWING, boxes) == [], step.inner_text()
        page.keyboard.press("PageDown")
        settle(page)
