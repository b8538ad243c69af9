"""Why each kind of model gives its answer. The Markdown here never holds the visitor's words."""

from collections.abc import Iterator, Sequence

from bayes_core.charts.next_word import spell
from bayes_core.formats import aligned, count, counted, decimal, percent, tex
from bayes_core.language import END, Chain, CountingModel, Tally, Text, story
from bayes_core.llm import NeuralModel
from bayes_core.typed import quoted
from pages.shared.markup import Markup, bold, join, tag

_MOST_FACTORS = 3


def counting_remark(model: CountingModel, prompt: str, word: str) -> Markup:
    """The counts, and anything that stood in their way."""
    if model.unknown([word]):
        return join(bold("Unknown word: "), f"{quoted(word)} is not in the text, so the model can never say it.")
    wanted, used = model.wanted(prompt), model.tallies(prompt, word)[-1]
    hits = bold(f"{count(used.hits)} of {count(used.seen)}")
    parts: list[str] = []
    if used.context != wanted:
        missing, unknown = wanted[-len(used.context) - 1 :], model.unknown(wanted[-len(used.context) - 1 :])
        cause = (
            f"{quoted(unknown[0])} is an unknown word" if unknown else f"{quoted(spell(missing))} is not in the text"
        )
        shorter = counted(len(used.context), "word") if used.context else "no context"
        parts = [f"{cause}, so the model ", bold("backs off"), f" to {shorter}. "]
    if not used.context:
        return join(parts, f"{quoted(word)} is ", hits, " words and full stops in the text.")
    smoothed = model.smoothing and " Smoothing mixes in the shorter contexts."
    where = "At the start of a sentence" if used.context == (END,) else f"After {quoted(spell(used.context))}"
    cases = " case." if used.seen == 1 else " cases."
    return join(parts, f"{where}, the text has {quoted(word)} in ", hits, cases, smoothed)


def counting_argument(tallies: Sequence[Tally], smoothing: bool) -> str:
    used = tallies[-1]
    if not used.context:
        return (
            f"With no context to go on, the model counts the whole text: **{count(used.seen)}** words and full stops, "
            f"of which the word that you asked about, *w*, makes up **{count(used.hits)}**."
        )
    words = sum(word != END for word in used.context)
    sought = f"a context of {counted(words, 'word')}" if words else "the start of a sentence"
    counts = (
        f"The model looks through the text for {sought}{' opening a sentence' * (0 < words < len(used.context))} "
        "and finds it in "
        f"**{counted(used.seen, 'place')}**. The word that you asked about, *w*, comes next in **{count(used.hits)}**. "
    )
    if not smoothing:
        return counts + "That share is the probability; the rest of the text is ignored."
    return counts + (
        f"Smoothing adds **{counted(used.kinds, 'imaginary sighting')}**, one for each different word that came next. "
        "They are shared among the words by their chances after a context one word shorter. "
        "Below, $P_n$ uses $n$ words of context."
    )


def counting_formula(tallies: Sequence[Tally], smoothing: bool) -> str:
    lines = []
    for length, tally in enumerate(tallies):
        hits, seen, kinds = (tex(count(whole)) for whole in (tally.hits, tally.seen, tally.kinds))
        if length and smoothing:
            hits, seen = rf"{hits} + {kinds} \times P_{length - 1}(w)", f"{seen} + {kinds}"
        lines.append(rf"P_{length}(w) &= \frac{{{hits}}}{{{seen}}} = {tex(percent(tally.probability))}")
    if smoothing and len(tallies) > 1:
        return aligned(*lines)
    return aligned(
        r"P(w \mid \text{context}) &= \frac{\text{count}(\text{context}, w)}{\text{count}(\text{context})}",
        rf"&= \frac{{{hits}}}{{{seen}}} = {tex(percent(tallies[-1].probability))}",
    )


def neural_argument(model: NeuralModel, asked: Chain) -> str:
    return (
        f"Let the model go on from this beginning again and again, and **{percent(asked.probability)}** of its "
        "continuations would open with the word that you asked about, *w*. It looks nothing up: a network of "
        f"{count(model.parameters)} numbers, fitted to a great deal of text, reads the whole beginning and gives a "
        f"probability to each of {count(len(model.words))} **tokens**, which are words or pieces of words."
        + f" Yours takes {len(asked.words)} tokens, so their probabilities multiply."
        * (len(asked.words) > 1)
    )


def neural_formula(asked: Chain) -> str:
    factors = [tex(decimal(factor)) for factor in asked.factors]
    if len(factors) > _MOST_FACTORS:
        factors[_MOST_FACTORS - 1 :] = [r"\cdots"]
    product = r" \times ".join(factors)
    return aligned(rf"P(w \mid \text{{beginning}}) &= {product}", f"&= {tex(percent(asked.probability))}")


def source(text: Text, ours: bool) -> Markup:
    """What the model has counted. Our own story is short enough to show."""
    size = f"{counted(text.length, 'word')} in {counted(text.sentences, 'sentence')}"
    if not ours:
        return tag("p", f"Your text has {size}, and a vocabulary of {count(len(text.words) - 1)}.")
    return tag("details", tag("summary", f"Read the story ({size})"), tag("p", " ".join(story().split())))


def details(neural: bool) -> Iterator[str]:
    if neural:
        yield (
            "The model predicts how a text goes on, not what is true. “The capital of France is” may go on with “the” "
            "or “located”, so “Paris” need not be near certain. Put “The capital of Italy is Rome.” first and the "
            "text looks like a list of answers: the same model, given more, says something else."
        )
    else:
        yield (
            "The **context** is the last few words of the sentence so far. A longer one says more but is seen less "
            "often; when the text never has it, the model **backs off** to a shorter one. **Smoothing** (here "
            "Witten–Bell's) treats the shorter context as a prior, so that no word of the text is impossible. "
            "Letter case and commas are ignored, and “.” stands for the end of a sentence."
        )
    yield "The **chain rule** turns next words into whole texts, with one factor for each word:"
    yield "$$\nP(w_1 w_2 w_3) = P(w_1) \\, P(w_2 \\mid w_1) \\, P(w_3 \\mid w_1 w_2)\n$$"
    yield (
        "To write, a model draws a word, adds it to the text and asks again. Before the draw, a **temperature** $T$ "
        "raises each probability to the power $1/T$ and rescales them: near 0 the favourite always wins, and above 1 "
        "the long shots gain."
    )
