"""One visitor's stay on one page: their settings, and how links and edits change them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bayes_core.checks import BayesError
from bayes_core.typed import quoted
from pages.shared.markup import Edit
from pages.shared.page import Page

# Ways of viewing any lesson, which follow the visitor from page to page.
MODES = ("guess", "lecture")
_LINKED_ONLY_WHEN_CHANGED = (*MODES, "step")


class Visit:
    def __init__(self, page_class: type[Page], visitor: str = "") -> None:
        self.visitor = visitor
        self.page_class = page_class
        self.settings: dict[str, Any] = {}
        self.memory: dict[str, Any] = {}
        self.complaints: dict[str, str] = {}
        self.notices: list[str] = []

    def page(self) -> Page:
        page = self.page_class(self.memory, self.visitor, **self.settings)
        page.complaints = self.complaints
        return page

    def link(self) -> dict[str, str]:
        page = self.page()
        return {
            name: control.write(getattr(page, name))
            for name, control in page.controls.items()
            if control.in_link and (name not in _LINKED_ONLY_WHEN_CHANGED or getattr(page, name) != control.default)
        }

    def open(self, link: Mapping[str, Sequence[str]]) -> None:
        """Take the settings from a link. One that is missing gets its default; a bad one also gets a notice."""
        controls = self.page_class.controls
        self.settings = {name: value for name, value in self.settings.items() if not controls[name].in_link}
        self.complaints, self.notices = {}, []
        for name, control in controls.items():
            if control.in_link and name in link:
                try:
                    if len(set(link[name])) > 1:
                        raise BayesError("It is given more than once.")
                    self.settings[name] = control.read(link[name][0], self.page())
                except BayesError as error:
                    self.notices.append(f"The link's {name} was replaced by the default. {error}")

    def apply(self, edits: Sequence[Edit]) -> None:
        """Carry out what the visitor did. A refused edit leaves a complaint and changes nothing."""
        if edits:
            self.complaints, self.notices = {}, []
        for name, part, text in edits:
            try:
                self._apply(name, part, text)
            except BayesError as error:
                self.complaints[name] = str(error)

    def settle(self) -> None:
        """Keep the values that the controls have pushed each other to. Until then, dragging back restores them."""
        page = self.page()
        self.settings = page.settings
        page.on_settled()

    def _apply(self, name: str, part: str, text: str) -> None:
        page = self.page()
        if name == "reset":
            self.settings = {mode: value for mode, value in self.settings.items() if mode in MODES}
            self.memory.clear()
        elif name in page.controls:
            self.settings[name] = page.controls[name].edit(getattr(page, name), part, text, page)
        elif getattr(getattr(self.page_class, name, None), "is_action", False):
            self.settings.update(getattr(page, name)(text) or {})
        else:
            raise BayesError(f"This page has no control called {quoted(name)}.")
