"""The home page."""

from collections.abc import Iterator
from itertools import groupby

from pages.shared import catalog
from pages.shared.markup import Markup, bold, link, tag
from pages.shared.page import Block, Page


class Home(Page):
    def body(self) -> Iterator[Block]:
        pitch = tag(
            "p",
            "How much should a piece of evidence change your mind? Bayes' formula is the answer, "
            "and here you can take it apart: drag a slider, watch the picture follow, and check it by simulation.",
        )
        starts = tag(
            "div",
            link("Start with the medical test", "medical-test", class_="bl-button bl-primary"),
            link("Classify an iris flower", "iris", class_="bl-button"),
            link("Practise", "practice", class_="bl-button"),
            class_="bl-row",
        )
        yield tag("div", tag("div", pitch, starts), _formula(), class_="bl-welcome")
        groups = (
            tag("section", tag("h2", group), map(_card, entries))
            for group, entries in groupby(catalog.LESSONS, lambda entry: entry.group)
            if group
        )
        yield tag("div", groups, class_="bl-contents")


def _card(entry: catalog.Entry) -> Markup:
    return link([bold(entry.title), tag("span", entry.teaser)], entry.path, class_="bl-card")


def _formula() -> Markup:
    """In the colours that the three terms keep in every lesson."""

    def term(name: str, meaning: str) -> Markup:
        return tag("span", bold(name), tag("small", meaning), class_=f"bl-{name}")

    above = tag("div", term("prior", "belief before"), "×", term("likelihood", "how well it fits"))
    fraction = tag("div", above, term("evidence", "chance of what you saw"), class_="bl-fraction")
    spoken = "The posterior equals the prior times the likelihood, divided by the evidence."
    return tag(
        "div", term("posterior", "belief after"), "=", fraction, class_="bl-motto", role="img", aria_label=spoken
    )
