"""A solved Bayes table as LaTeX."""

from bayes_core import bayes_table, rule
from bayes_core.checks import Number
from bayes_core.formats import decimal, ratio, tex

LONGEST_FRACTION = 9
_ESCAPES = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("5% & up"))
    5\% \& up
    """
    return text.translate(_ESCAPES)


def value(number: Number) -> str:
    """An exact fraction, unless it is too long to read."""
    return tex(ratio(number, LONGEST_FRACTION))


def operand(number: Number) -> str:
    r"""In brackets, if it is written with a sign or an operation of its own.

    >>> print(operand(0.25), operand(2e-12))
    0.25 (2 \times 10^{-12})
    """
    text = value(number)
    return f"({text})" if r"\times" in text or text[0] in "<>" else text


def both_ways(probability: Number) -> str:
    """The fraction and the decimal, or one of them if they read the same."""
    return " = ".join(dict.fromkeys([value(probability), tex(decimal(probability))]))


def total_probability(result: rule.Update, most_terms: int) -> str:
    """The right-hand side of P(E) = …, with the middle left out if there are more than `most_terms`."""
    terms = [r" \times ".join(map(operand, pair)) for pair in zip(result.prior, result.likelihood, strict=True)]
    return " + ".join(terms if len(terms) <= most_terms else [terms[0], r"\dots", terms[-1]])


def posterior(result: rule.Update, asked: int) -> str:
    """The right-hand side of P(H | E) = …: the joint over the total."""
    return rf"{operand(result.joint[asked])} \div {operand(result.evidence)} = {both_ways(result.posterior[asked])}"


def worked_solution(table: bayes_table.Table, asked: int) -> str:
    """Text, table and formulas, to paste into a document that loads amsmath."""
    result, h = bayes_table.solve(table), f"H_{{{asked + 1}}}"
    opening = [f"Let $E$ be what was observed: {escaped(', then '.join(table.observations))}."]
    if len(table.observations) > 1:
        opening.append("The observations are independent given the hypothesis, so their likelihoods multiply.")
    if table.total_weight != 1:
        opening.append(f"The given priors add up to ${value(table.total_weight)}$, so each is divided by that.")
    rows = []
    for index, name in enumerate(table.names):
        factors = r" \times ".join(operand(likelihood[index]) for likelihood in table.likelihoods)
        likelihood = f"{factors} = " * (len(table.likelihoods) > 1) + value(result.likelihood[index])
        cells = value(result.prior[index]), likelihood, value(result.joint[index]), both_ways(result.posterior[index])
        rows.append(rf"  $H_{{{index + 1}}}$: {escaped(name)} & " + " & ".join(f"${cell}$" for cell in cells) + r" \\")
    return "\n".join(
        [
            *opening,
            r"\begin{center}\renewcommand{\arraystretch}{1.4}",
            r"\begin{tabular}{lcccc}",
            r"  Hypothesis & $P(H)$ & $P(E \mid H)$ & $P(H)\,P(E \mid H)$ & $P(H \mid E)$ \\ \hline",
            *rows,
            rf"  \hline Total & $1$ & & ${value(result.evidence)}$ & $1$",
            r"\end{tabular}",
            r"\end{center}",
            r"\begin{align*}",
            rf"  P(E) &= {total_probability(result, 5)} = {both_ways(result.evidence)} \\",
            rf"  P({h} \mid E) &= \frac{{P({h})\,P(E \mid {h})}}{{P(E)}}",
            f"    = {posterior(result, asked)}",
            r"\end{align*}",
        ]
    )
