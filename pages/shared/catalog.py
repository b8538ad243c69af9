"""The table of pages, which drives the menu, the home page and the every-page tests."""

import pkgutil
import threading
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pages.shared.page import Page

_importing = threading.RLock()
_loaded: set["Entry"] = set()


@dataclass(frozen=True)
class Entry:
    path: str
    group: str
    title: str
    teaser: str
    class_name: str

    def load(self) -> type["Page"]:
        """Import the page on first use, so that a new server does not wait for scikit-learn."""
        module = self.path.replace("-", "_") or "home"
        # One at a time: two threads that import scikit-learn at once can each find it half loaded.
        with nullcontext() if self in _loaded else _importing:
            page: type[Page] = pkgutil.resolve_name(f"pages.{module}:{self.class_name}")
        _loaded.add(self)
        return page


HOME = Entry("", "", "Bayes Lab", "", "Home")
LESSONS = (
    Entry(
        "medical-test",
        "Bayes' formula",
        "The medical test",
        "You tested positive. How worried should you be?",
        "MedicalTest",
    ),
    Entry(
        "conditional-probability",
        "Bayes' formula",
        "Conditional probability",
        "What changes once you know that B happened?",
        "ConditionalProbability",
    ),
    Entry(
        "bayes-table",
        "Bayes' formula",
        "The Bayes table",
        "One table that solves any Bayes problem, yours too.",
        "BayesTable",
    ),
    Entry("exam-tickets", "Puzzles", "Exam tickets", "Is it better to draw first or last?", "ExamTickets"),
    Entry(
        "drunk-passenger",
        "Puzzles",
        "The drunk passenger",
        "Will the last to board get their own seat?",
        "DrunkPassenger",
    ),
    Entry("monty-hall", "Puzzles", "Monty Hall", "Stay or switch? It depends on the host.", "MontyHall"),
    Entry("decisions", "Applications", "Decisions", "When is a likely borrower not worth the risk?", "Decisions"),
    Entry("estimation", "Applications", "Estimation", "How much should data outweigh what you believed?", "Estimation"),
    Entry("baskets", "Applications", "Shopping baskets", "Does pasta sell sauce, or is sauce just popular?", "Baskets"),
    Entry("next-word", "Applications", "The next word", "A language model is a conditional probability.", "NextWord"),
    Entry("iris", "Classifying", "Name that iris", "Type in a flower; get its species and the reasons.", "Iris"),
    Entry(
        "naive-bayes",
        "Classifying",
        "Naive Bayes",
        "How the classifier learns, and where it fails.",
        "NaiveBayesLesson",
    ),
    Entry("your-data", "Classifying", "Your own data", "Train and test it on your own spreadsheet.", "YourData"),
    Entry("practice", "", "Practice", "Endless problems that tell you which mistake you made.", "Practice"),
)
PAGES = (HOME, *LESSONS)
BY_PATH = {entry.path: entry for entry in PAGES}


def following(entry: Entry) -> Entry | None:
    return dict(pairwise(LESSONS)).get(entry)
