"""Why a flower got its verdict, or got none: in words, in the formula and as a table."""

from collections.abc import Iterator

from bayes_core.formats import aligned, count, decimal, in_words, number, percent, tex
from bayes_core.iris import SPECIES, Flower, Identification, naming
from bayes_core.iris.flowers import Flowers
from bayes_core.iris.resemblance import RARITY, Doubt
from pages.shared.markup import bold, table, tag
from pages.shared.page import Block


def described(flower: Flower) -> str:
    shown = ["?" if size is None else number(size) for size in flower]
    return "an iris with sepals {} × {} cm and petals {} × {} cm".format(*shown)


def census(flowers: Flowers) -> str:
    return in_words([f"{many} {name}" for many, name in zip(flowers.counts, SPECIES, strict=True)])


def argument(found: Identification) -> str:
    explanation = found.explanation
    if found.doubt:
        return (
            "Bayes' formula shares all belief among the species on offer, however badly they fit: here plain naive "
            f"Bayes would say {in_words(explanation.winners)}. So first ask how unusual the flower would be. By the "
            f"bell curves of every species that the priors allow, **fewer than 1 flower in {count(RARITY)}** is this "
            "far from the average."
        )
    meadow, alike = naming.lookalikes(explanation)
    groups = in_words([f"**{_about(alike[place])} {SPECIES[place]}**" for place in explanation.ranking])
    if not explanation.counted:
        return (
            f"Picture a meadow of {count(meadow)} irises, mixed as the priors say: {groups}. "
            "With nothing measured, yours could be any flower in it."
        )
    return (
        f"Picture a meadow of {count(meadow)} irises, mixed as the priors say, and keep those that measure the same as "
        f"yours, to the millimetre. The bell curves expect {groups}. Your flower is one of these, so each species' "
        "chance is its share of them."
    )


def formula(found: Identification) -> str:
    if found.doubt:
        return _distance(found.doubt, found)
    explanation = found.explanation
    best = explanation.ranking[0]
    update = explanation.update
    prior, likelihood, evidence = (
        tex(number(x)) for x in (update.prior[best], update.likelihood[best], update.evidence)
    )
    factors = [rf"p(x_{{{index}}} \mid s)" for index, size in enumerate(found.flower, 1) if size is not None]
    product = (
        r" \cdots ".join([factors[0], factors[-1]]) if len(factors) == len(found.flower) else r" \, ".join(factors)
    )
    return aligned(
        rf"P(s \mid x) &= \frac{{P(s) \, {product}}}{{p(x)}}" if factors else r"P(s \mid x) &= P(s)",
        rf"P(\text{{{SPECIES[best]}}} \mid x) &= \frac{{{prior} \times {likelihood}}}{{{evidence}}} \\"
        rf" &= {tex(decimal(explanation.posterior[best]))}",
    )


def details(found: Identification, *, own_priors: bool) -> Iterator[Block]:
    if found.doubt:
        yield (
            "Each measurement $x_i$ is compared with a species' mean $\\mu_i$ and **standard deviation** $\\sigma_i$, "
            "its usual distance from that mean. Every real flower is near enough to its own species."
        )
        return
    source = "set by you; the" if own_priors else "its share of the"
    yield (
        f"Here $s$ is a species and $x$ the measurements. The **prior** $P(s)$ is {source} {len(found.training)} "
        f"training flowers{' are' if own_priors else ':'} {census(found.training)}. "
        "A **likelihood** $p(x_i \\mid s)$ is the height of "
        "that species' bell curve at your measurement: a density, which can exceed 1. Multiplying the likelihoods "
        "treats the measurements as independent within a species, which is the **naive** part. The **evidence** $p(x)$ "
        "is the sum of the three products, and each **posterior** is one product's share of it."
    )
    explanation = found.explanation
    rows: list[list[str]] = [
        [tag("span", "Prior", class_="bl-prior"), *map(decimal, explanation.prior)],
        *(
            [
                tag("span", f"× {clue.column}", class_="bl-likelihood"),
                *map(number, naming.densities(clue.log_likelihood)),
            ]
            for clue in explanation.counted
        ),
        ["= product", *map(number, naming.densities(explanation.log_joint))],
        [tag("span", "Posterior", class_="bl-posterior"), *(bold(percent(p)) for p in explanation.posterior)],
    ]
    yield table("The Bayes table for this flower", ["", *SPECIES], rows)


def _about(flowers: float) -> str:
    if flowers < 1:
        return "fewer than one" if flowers else "no"
    return f"about {count(round(flowers))}"


def _distance(doubt: Doubt, found: Identification) -> str:
    allowed = [place for place, prior in enumerate(found.explanation.prior) if prior]
    nearest = min(allowed, key=lambda place: doubt.distances[place])
    aside = ", the nearest" * (doubt.distances[nearest] == min(doubt.distances))
    return aligned(
        r"\text{distance} &= \sum_i \left( \frac{x_i - \mu_i}{\sigma_i} \right)^2",
        rf"\text{{to {SPECIES[nearest]}{aside}}} &= {tex(number(doubt.distances[nearest]))} \\"
        rf" \text{{the most allowed}} &= {tex(number(doubt.limit))}",
    )
