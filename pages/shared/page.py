"""A page: its declared controls, their values for one visitor, and the blocks that it shows."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from bayes_core.charts import Chart
from pages.shared.controls import Control
from pages.shared.markup import Edit, Markup, button, note, tag

# A plain string is Markdown with LaTeX, so it must never hold a user's text; that goes in `Markup`.
# A function is called to draw Streamlit's own elements, such as an uploader or a download button.
Block = str | Markup | Chart | Callable[[], object]
Settings = Mapping[str, Any]
T = TypeVar("T")
Action = TypeVar("Action", bound=Callable[[Any, str], Settings | None])


def action(method: Action) -> Action:
    """Let the browser call `method(text)`. It may change `memory`, and return settings to change."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


class computed(Generic[T]):
    """A property that is worked out once per move.

    Not `functools.cached_property`, which before Python 3.12 makes every visitor wait for the slowest one.
    """

    def __init__(self, method: Callable[[Any], T]) -> None:
        self.method = method

    def __get__(self, page: object, owner: type) -> T:
        if page is None:
            return self  # type: ignore[return-value]
        value = vars(page)[self.method.__name__] = self.method(page)
        return value


class Page:
    """Made afresh for every move, from the values of its controls.

    `memory` is this visitor's own and lasts until they reset the page or leave: games, uploads and the like.
    """

    controls: ClassVar[dict[str, Control[Any]]] = {}

    def __init_subclass__(cls) -> None:
        declared = {name: value for name, value in vars(cls).items() if isinstance(value, Control)}
        cls.controls = declared | {name: control for name, control in cls.controls.items() if name not in declared}

    def __init__(self, memory: dict[str, Any] | None = None, visitor: str = "", /, **settings: Any) -> None:
        self.memory = {} if memory is None else memory
        self.visitor = visitor
        self.complaints: dict[str, str] = {}
        for name, control in self.controls.items():
            setattr(self, name, control.constrain(settings.get(name, control.default), self))

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls}

    def on_settled(self) -> None:
        """Called when the visitor has arrived or finished a move."""

    def body(self) -> Iterable[Block]:
        return ()

    def show(self, *names: str) -> Markup:
        """The named controls, each with any complaint about what was last typed into it."""
        return Markup().join(
            tag(
                "div",
                self.controls[name].widget(getattr(self, name), self),
                self.complaint(name),
                class_="bl-control",
                data_key=name,
            )
            for name in names
        )

    def complaint(self, name: str) -> Markup | None:
        """Why the last edit of a control, or call of an action, was refused."""
        return note(self.complaints[name], problem=True) if name in self.complaints else None

    @classmethod
    def edits(cls, settings: Settings) -> list[Edit]:
        return [(name, "", control.write(settings[name])) for name, control in cls.controls.items() if name in settings]

    @classmethod
    def button_to_set(cls, label: Any, settings: Settings, **attributes: object) -> Markup:
        return button(label, cls.edits(settings), **attributes)

    @staticmethod
    def button_to_call(label: Any, method: Callable[[str], object], text: object = "", **attributes: object) -> Markup:
        return button(label, [(method.__name__, "", str(text))], **attributes)
