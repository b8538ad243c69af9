"""The area picture and the run of cards. They are HTML, so that the style sheet can animate them."""

from fractions import Fraction

from bayes_core import conditional
from bayes_core.charts.conditional import tiles
from bayes_core.formats import percent, ratio
from pages.shared.markup import Markup, bold, join, tag

_PARTS = {"both": "A and B", "only_a": "A only", "only_b": "B only", "neither": "Neither"}
_FRAMES = {"": "all students", "b": "the students in B", "a": "the students in A"}


def areas(pair: conditional.Events, given: str) -> Markup:
    """Every tile carries its place in all three pictures, and the style sheet glides between them."""
    layouts = {event: tiles(pair, event) for event in _FRAMES}
    shares = {part: percent(tile.area) for part, tile in layouts[given].items()}
    drawn = (
        tag(
            "div",
            tag("p", tag("span", name), " ", bold(shares[part])),
            class_=f"bl-tile bl-{part}",
            style="".join(
                f"--{side}-{event or 'all'}:{float(length):.5f};"
                for event, layout in layouts.items()
                for side, length in zip("xywh", layout[part], strict=True)
            ),
        )
        for part, name in _PARTS.items()
    )
    in_words = f"Areas as shares of {_FRAMES[given]}. " + "; ".join(f"{_PARTS[p]}: {shares[p]}" for p in _PARTS)
    key = tag(
        "p",
        tag("span", "The frame is ", bold(_FRAMES[given])),
        tag("span", tag("i", class_="bl-only_a"), "A: art"),
        tag("span", tag("i", class_="bl-only_b"), "B: biology"),
        class_="bl-events-key",
    )
    return join(key, tag("div", drawn, class_="bl-events", data_given=given, role="img", aria_label=in_words))


def side_by_side(pair: conditional.Events) -> Markup:
    """The same overlap, as a share of B and as a share of A."""
    return tag(
        "div",
        _share("A", "B", pair.both, pair.b, pair.a_given_b),
        _share("B", "A", pair.both, pair.a, pair.b_given_a),
        class_="bl-both-ways",
    )


def cards(run: conditional.Run, face: str) -> Markup:
    drawn = (
        tag("li", tag("span", face, aria_hidden="true"), bold(f"{hits}/{left}"), tag("small", _given(before)))
        for before, (hits, left) in enumerate(run.draws)
    )
    return tag("ol", drawn, tag("li", bold(ratio(run.probability, 9))), class_="bl-run")


def _given(before: int) -> str:
    return f"given {before} so far" if before else "first card"


def _share(event: str, given: str, both: Fraction, whole: Fraction, share: Fraction | None) -> Markup:
    if share is None:
        working = join(bold(f"P({event} | {given})"), f" is undefined: P({given}) = 0")
    else:
        working = join(bold(f"P({event} | {given})"), f" = {percent(both)} ÷ {percent(whole)} = ", bold(percent(share)))
    overlap = tag("div", class_="bl-both", style=f"width:{float(share or 0):.3%}")
    return tag("div", tag("p", working), tag("div", overlap, class_=share is not None and f"bl-only_{given.lower()}"))
