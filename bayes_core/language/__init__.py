"""A language model is P(next word | words so far).

>>> model = CountingModel(counted_story(), context=2, smoothing=False)
>>> model.predict("The capital of France is").top(3)
{'Paris': 1.0}

`bayes_core.llm` has a neural model with the same methods.
"""

from bayes_core.language.counting import CountingModel, Line, Tally
from bayes_core.language.model import Chain, Model, Prediction
from bayes_core.language.text import END, MOST_CONTEXT, Text, counted_story, split_words, story

__all__ = [
    "END",
    "MOST_CONTEXT",
    "Chain",
    "CountingModel",
    "Line",
    "Model",
    "Prediction",
    "Tally",
    "Text",
    "counted_story",
    "split_words",
    "story",
]
