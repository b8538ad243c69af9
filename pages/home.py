"""The home page."""

from collections.abc import Iterator
from itertools import groupby

from pages.shared import catalog
from pages.shared.markup import bold, link, tag
from pages.shared.page import Block, Page


class Home(Page):
    def body(self) -> Iterator[Block]:
        yield tag(
            "p",
            "How much should a piece of evidence change your mind? Bayes' formula is the answer, "
            "and here you can take it apart: drag a slider, watch the picture follow, and check it by simulation.",
        )
        yield tag(
            "div",
            link("Start with the medical test", "medical-test", class_="bl-button bl-primary"),
            link("Classify an iris flower", "iris", class_="bl-button"),
            class_="bl-row bl-start",
        )
        groups = (
            tag(
                "section",
                tag("h2", group or "Test yourself"),
                (
                    link([bold(entry.title), tag("span", entry.teaser)], entry.path, class_="bl-card")
                    for entry in entries
                ),
            )
            for group, entries in groupby(catalog.LESSONS, lambda entry: entry.group)
        )
        yield tag("div", groups, class_="bl-contents")
