"""The pictures that are made of words, and so are drawn as HTML."""

from collections.abc import Callable, Mapping, Sequence

from bayes_core.formats import count, decimal, percent
from bayes_core.language import END, Chain, Line, Prediction
from pages.shared.markup import Markup, bold, join, tag

SHOWN = 8
_VISIBLE = str.maketrans({" ": "␣", "\u00a0": "⍽", "\n": "↵", "\r": "↵", "\t": "⇥"})


def visible(word: str) -> str:
    """A token's spaces are part of it, so they are drawn."""
    return "".join(mark if mark.isprintable() else "�" for mark in word.translate(_VISIBLE)) or "∅"


def with_end(word: str) -> str:
    return f"{END} (end)" if word == END else word


def bars(
    prediction: Prediction,
    temperature: float,
    remarks: Mapping[int, str],
    spell: Callable[[str], str],
    button: Callable[[Markup, str], Markup],
) -> Markup:
    """The likeliest words, each a `button`. `remarks` are by place in the model's words."""
    tempered = prediction.tempered(temperature)
    rows = []
    for place in prediction.likeliest(SHOWN).tolist():
        word, own = prediction.words[place], prediction.probabilities[place]
        remark = remarks.get(place, "") if temperature == 1 else f"was {percent(own)}"
        rows.append(button(_bar(spell(word), tempered.probabilities[place], remark), word))
    if rest := tempered.beyond(SHOWN):
        rows.append(tag("div", _bar("all others", rest, ""), class_="bl-word bl-rest"))
    heading = "Click a word to go on." + f" These are the chances at temperature {temperature:g}." * (temperature != 1)
    return join(tag("small", heading), tag("div", rows, class_="bl-words"))


def concordance(lines: Sequence[Line], matches: int) -> Markup:
    """The places where the context occurs, lined up at the word that follows."""
    rows = (
        tag(
            "li",
            tag("span", tag("span", line.before, " ", tag("u", line.context, class_="bl-likelihood"))),
            " ",
            tag("span", tag("b", line.word, class_="bl-posterior"), f" {line.after}".replace(f" {END}", END)),
        )
        for line in lines
    )
    shown = "Every place" if len(lines) == matches else f"{count(len(lines))} of the {count(matches)} places"
    return join(
        tag("small", f"{shown} where the context occurs, with the word that came next in bold."),
        tag("ul", rows, class_="bl-lines", tabindex=0, aria_label="Matching lines"),
    )


def factors(chain: Chain, spell: Callable[[str], str]) -> Markup:
    """A tile per word, filled to its probability."""
    tiles = (
        tag(
            "li",
            tag("span", "×" if place else "", aria_hidden="true"),
            tag("div", bold(spell(word)), " ", tag("span", _filled(factor), class_="bl-track"), decimal(factor)),
        )
        for place, (word, factor) in enumerate(zip(chain.words, chain.factors, strict=True))
    )
    return join(
        tag("small", "Each word's probability, given the words before it. Their product is that of the whole text."),
        tag("ol", tiles, class_="bl-factors", tabindex=0, aria_label="The factors of the chain rule"),
        tag("p", "= ", tag("b", decimal(chain.probability), class_="bl-posterior"), class_="bl-product"),
    )


def _bar(name: str, probability: float, remark: str) -> Markup:
    track = tag("span", _filled(probability), class_="bl-track")
    return join(tag("span", name), " ", track, bold(percent(probability)), " ", tag("small", remark))


def _filled(probability: float) -> Markup:
    return tag("span", style=f"--share: {probability:.4f}")
