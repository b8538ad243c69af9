"""What the classifier learned, and the code that learned it."""

import inspect
from collections.abc import Callable
from functools import cache

from bayes_core.formats import decimal, in_words, number, percent
from bayes_core.iris import SPECIES, assumptions
from bayes_core.iris.study import Study
from bayes_core.naive_bayes import classifier, explanation, gaussian
from pages.shared import listing
from pages.shared.markup import Markup, bold, join, table, tag

_STEPS: tuple[tuple[str, str, Callable[..., object]], ...] = (
    ("Count the species", "Each species' share of the training flowers is its prior.", classifier.class_shares),
    (
        "Fit the bell curves",
        "For each species and measurement, find the mean. The squared distances from it, divided by their count, are "
        "the variance.",
        gaussian.moments,
    ),
    (
        "Score a new flower",
        "The height of a bell curve at the flower's measurement is a likelihood. Take its logarithm.",
        gaussian.log_density,
    ),
    (
        "Apply Bayes' formula",
        "Add the log likelihoods, update the prior on them, and name the species with the largest posterior.",
        explanation.weigh,
    ),
)


def learned(study: Study) -> Markup:
    model, setup = study.model, study.setup
    rows = [["Prior", *map(decimal, model.class_prior_.tolist())]]
    for kind, values in ("Mean", model.bells_.means), ("Variance", model.bells_.variances):
        rows += [
            [f"{kind}, {name}", *(f"{value:z.8f}".rstrip("0").rstrip(".") for value in column)]
            for name, column in zip(setup.features, values.T, strict=True)
        ]
    units = "in standard units" if setup.standardise else "in cm, and variances in cm²"
    borrowers = [name for name, row in zip(SPECIES, model.bells_.borrowed, strict=True) if row.any()]
    borrowing = borrowers and (
        f" A species with no spread in a measurement borrows the others' pooled variance: here, {in_words(borrowers)}."
    )
    return join(
        tag("h3", "What it learned"),
        tag("p", f"These {len(rows) * len(SPECIES)} numbers are the whole model. Sizes are {units}.", borrowing),
        table("The learned priors, means and variances", ["", *SPECIES], rows),
    )


@cache
def steps() -> Markup:
    items = (
        tag(
            "li",
            tag("p", bold(f"{index}. {title}."), " ", text),
            listing.python(inspect.getsource(function)),
        )
        for index, (title, text, function) in enumerate(_STEPS, 1)
    )
    return join(tag("h3", "The four steps, beside the code that runs them"), tag("ol", items, class_="bl-recipe"))


@cache
def why_logarithms() -> Markup:
    case = assumptions.underflow()
    likelihoods, products, log_sums = (
        " and ".join(number(value, digits=5) for value in values)
        for values in (case.likelihoods, case.products, case.log_sums)
    )
    text = (
        f"Suppose there were {case.observations} measurements, each with likelihoods {likelihoods} under two equally "
        f"common species. The two products are too small for a computer, which gets {products}, and no answer. "
        f"Logarithms turn products into sums, here {log_sums}, and their difference gives the posterior: "
        f"{percent(case.posterior)} for the first species."
    )
    return join(tag("h3", "Why logarithms"), tag("p", text))
