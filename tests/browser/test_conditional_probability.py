"""The stretching is done by the style sheet, so only a browser can see it."""

import pytest

from benchmarks.harness import settle

SHARE_OF_THE_FRAME = """(tile) => {
    const { width, height } = tile.getBoundingClientRect(), frame = tile.parentElement;
    return width * height / frame.clientWidth / frame.clientHeight;
}"""


def test_conditioning_stretches_the_overlap_to_its_conditional_probability(visit):
    page = visit("conditional-probability")
    frame, overlap = page.locator(".bl-events"), page.locator(".bl-tile.bl-both")
    frame.evaluate("(frame) => frame.addEventListener('transitionrun', () => (window.glided = true))")
    for view, share in ("Everyone", 1 / 5), ("Given B", 2 / 5), ("Given A", 2 / 3):
        page.get_by_role("button", name=view, exact=True).click()
        settle(page)
        frame.evaluate("(frame) => frame.getAnimations().forEach((animation) => animation.finish())")
        assert overlap.evaluate(SHARE_OF_THE_FRAME) == pytest.approx(share, abs=0.005)
    assert page.evaluate("window.glided")
