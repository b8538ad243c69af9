"""Association rules X → Y: how often does a basket that holds the items X hold the items Y too?

>>> rule = measure(groceries(), {"dry noodles/pasta"}, {"pasta sauce"})
>>> rule, round(float(rule.lift), 2)
(Rule(baskets=5288, with_x=350, with_y=296, with_both=164), 8.37)
"""

from bayes_core.association.baskets import GROCERIES_CREDIT, Baskets, groceries
from bayes_core.association.measures import Rule, Shuffles, companions, measure, mistakes, shuffle
from bayes_core.association.mining import MEASURES, MOST_RULES, Rules, mine, search

__all__ = [
    "GROCERIES_CREDIT",
    "MEASURES",
    "MOST_RULES",
    "Baskets",
    "Rule",
    "Rules",
    "Shuffles",
    "companions",
    "groceries",
    "measure",
    "mine",
    "mistakes",
    "search",
    "shuffle",
]
