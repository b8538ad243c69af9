"""Controls. One declaration on a page gives the widget, the link parameter, the validation and the extremes to test."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, Self, TypeVar, overload

from bayes_core.checks import BayesError
from bayes_core.typed import quoted
from pages.shared.markup import Markup, button, menu, tag, text_box

T = TypeVar("T")
_MOST_SEGMENTS = 4


@dataclass(eq=False)
class Control(ABC, Generic[T]):
    """Read from a page's class, it is the declaration; from a page, it is the current value.

    The `page` that the methods receive has, at the least, the values of the controls declared before this one.
    """

    label: str
    default: T
    _: KW_ONLY
    hint: str = ""
    in_link: bool = True
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, page: None, owner: type) -> Self: ...
    @overload
    def __get__(self, page: object, owner: type) -> T: ...
    def __get__(self, page: object, owner: type) -> Self | T:
        return self if page is None else self.default

    @abstractmethod
    def read(self, text: str, page: Any) -> T:
        """The value that a link's or the user's text stands for. Raises `BayesError` if there is none."""

    def write(self, value: T) -> str:
        """The value as it goes into a link."""
        return str(value)

    def edit(self, value: T, part: str, text: str, page: Any) -> T:
        """The value after the user has touched one `part` of the widget."""
        return self.read(text, page)

    def constrain(self, value: T, page: Any) -> T:
        """The nearest value that the other controls allow."""
        return value

    @abstractmethod
    def widget(self, value: T, page: Any) -> Markup: ...

    @abstractmethod
    def extremes(self, page: Any) -> Sequence[T]: ...

    @cached_property
    def heading(self) -> Markup:
        return tag("span", tag("span", self.label), self.hint and tag("small", self.hint), class_="bl-label")


@dataclass(eq=False)
class Choice(Control[str]):
    """One of `options`, which maps each value to its label. A few are shown side by side, and more as a menu."""

    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]
    menu: bool = field(default=False, kw_only=True)

    def offered(self, page: Any) -> Mapping[str, str]:
        return self.options(page) if callable(self.options) else self.options

    def read(self, text: str, page: Any) -> str:
        offered = self.offered(page)
        if text not in offered:
            listed = ", ".join(offered) if len(offered) <= 10 else "the choices offered"
            raise BayesError(f"{quoted(text)} is not one of {listed}.")
        return text

    def constrain(self, value: str, page: Any) -> str:
        offered = self.offered(page)
        return next((choice for choice in (value, self.default, *offered) if choice in offered), self.default)

    def widget(self, value: str, page: Any) -> Markup:
        offered = self.offered(page)
        if self.menu or len(offered) > _MOST_SEGMENTS:
            return self.heading + menu(self.name, offered, value, aria_label=self.label)
        return self.heading + self.segments(value, page)

    def segments(self, value: str, page: Any, style: str = "bl-segments") -> Markup:
        buttons = (
            button(label, [(self.name, "", choice)], aria_pressed=str(choice == value).lower())
            for choice, label in self.offered(page).items()
        )
        return tag("div", buttons, class_=style, role="group", aria_label=self.label)

    def extremes(self, page: Any) -> Sequence[str]:
        return list(self.offered(page))


@dataclass(eq=False)
class Toggle(Control[bool]):
    def read(self, text: str, page: Any) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise BayesError(f"{quoted(text)} is not 0 or 1.")
        return text.lower() in ("1", "true")

    def write(self, value: bool) -> str:
        return str(int(value))

    def widget(self, value: bool, page: Any) -> Markup:
        flip = [(self.name, "", self.write(not value))]
        return button(self.heading, flip, class_="bl-switch", role="switch", aria_checked=str(value).lower())

    def extremes(self, page: Any) -> Sequence[bool]:
        return False, True


@dataclass(eq=False)
class Text(Control[str]):
    """Typed text, sent on Enter or on leaving the box; with `live`, at every key."""

    _: KW_ONLY
    longest: int = 200
    lines: int = 1
    placeholder: str = ""
    live: bool = False

    def read(self, text: str, page: Any) -> str:
        if len(text) > self.longest:
            raise BayesError(f"That is {len(text):,} characters; the limit is {self.longest:,}.")
        return text

    def widget(self, value: str, page: Any) -> Markup:
        shared = {"aria_label": self.label, "placeholder": self.placeholder, "data_live": self.live}
        if self.lines > 1:
            # HTML drops a line break that opens a text area, so give it one to drop.
            return self.heading + tag("textarea", "\n" + value, name=self.name, rows=self.lines, **shared)
        return self.heading + text_box(self.name, value=value, **shared)

    def extremes(self, page: Any) -> Sequence[str]:
        return "", "x" * min(self.longest, 2000)
