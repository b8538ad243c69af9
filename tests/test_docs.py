"""The manual against the product. Its Python examples run as doctests."""

import re
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from pages.shared import catalog
from pages.shared.lesson import Lesson
from tests.pages.screen import Screen

ROOT = Path(__file__).parent.parent
LESSONS = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("entry", catalog.LESSONS, ids=lambda entry: entry.path)
def test_every_link_parameter_is_documented_and_the_example_opens(entry):
    row = next(line for line in LESSONS.splitlines() if line.startswith(f"| `/{entry.path}`"))
    linked = {name for name, control in entry.load().controls.items() if control.in_link}
    assert linked - {*Lesson.controls, "trials", "seed"} <= set(re.findall(r"`(\w+)", row))
    example = parse_qs(re.search(r"\?(.*)`", row)[1], keep_blank_values=True)
    assert set(example) <= linked
    assert "bl-problem" not in (screen := Screen(entry.path, **example)).html
    assert screen.visit.notices == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_between_documents_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", re.sub("`[^`]*`", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
