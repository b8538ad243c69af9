"""A text as words, and how often each run of words occurs in it."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from bayes_core.checks import BayesError
from bayes_core.simulation import Counts

END = "."  # Ends a sentence, and so also stands before the first word of the next.
MOST_CONTEXT = 4
UNKNOWN = -1

# Anything but spaces and punctuation, since \w leaves out the vowel signs of many scripts.
_LETTER = r"[^\s\x00-/:-@\[-`{-\xbf\u2000-\u200b\u200e-\u206f\u3000-\u3004\u3008-\u3020\ufeff，：；！？।؟،]"
_TOKEN = re.compile(rf"{_LETTER}{{1,40}}(?:(?:['-]|(?<=\d)[.,](?=\d)){_LETTER}{{1,40}}){{0,3}}|\.")
_STOP = re.compile(r"[!?。！？।؟]")
_FULL_STOP = re.compile(r"[.!?](?!\w)|[。！？।؟]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def split_words(text: str) -> list[str]:
    """Words, with `END` for each full stop, question mark, exclamation mark or blank line. Other marks are dropped.

    >>> split_words("“Isn’t it 3.5?” No, well-meant!")
    ["Isn't", 'it', '3.5', '.', 'No', 'well-meant', '.']
    """
    plain = unicodedata.normalize("NFC", text).replace("’", "'")
    return _TOKEN.findall(_BLANK_LINE.sub(END, _STOP.sub(" . ", plain)))


class Text:
    """Every run of up to five words within a sentence, counted. Upper and lower case are the same.

    The runs form a tree. Node 0 is the empty run, and a node's children are the runs that are one word longer. They
    are numbered `first_child[node]` up to `first_child[node + 1]`, in the order of their `last_word`.

    >>> text = Text("The cat sat. The cat ran. The dog sat.")
    >>> the, cat = text.numbers(["the", "cat"])
    >>> text.count[text.child(text.child(0, the), cat)]
    2
    """

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise BayesError(f"text must be a string, not {type(text).__name__}.")
        # Without any full stops, it is a list with a sentence on each line. With them, lines may be wrapped prose.
        written = [END, *split_words(text if _FULL_STOP.search(text) else text.replace("\n", " . ")), END]
        spellings = {spelling: place for place, spelling in enumerate(dict.fromkeys(written))}
        as_written = np.fromiter(map(spellings.__getitem__, written), np.int64, len(written))
        self.index: dict[str, int] = {}
        folded = np.array([self.index.setdefault(each.casefold(), len(self.index)) for each in spellings])
        if len(self.index) == 1:
            raise BayesError("text must hold at least one word.")
        self.words = _usual_spellings(list(spellings), folded, np.bincount(as_written))
        stream = folded[as_written]
        self.stream = stream[np.r_[True, (stream[1:] > 0) | (stream[:-1] > 0)]]  # "?!" ends one sentence, not two.
        self.last_word, self.count, self.first_child = _tree(self.stream, len(self.words))
        self.length = int(np.count_nonzero(self.stream))
        self.sentences = len(self.stream) - self.length - 1

    def numbers(self, words: Sequence[str]) -> list[int]:
        """Each word's place in `words`, or `UNKNOWN`. `END` is 0."""
        return [self.index.get(word.casefold(), UNKNOWN) for word in words]

    def child(self, node: int, word: int) -> int:
        """The node for that run followed by `word`, or 0 if the text has no such run."""
        stop = self.first_child[node + 1]
        found = bisect_left(self.last_word, word, self.first_child[node], stop)
        return found if found < stop and self.last_word[found] == word else 0

    def kinds(self, node: int) -> int:
        """How many different words follow a run."""
        return self.first_child[node + 1] - self.first_child[node]

    def followers(self, node: int) -> tuple[Counts, Counts]:
        """The words that come after a run, and how often each does."""
        children = slice(self.first_child[node], self.first_child[node + 1])
        return np.asarray(self.last_word[children]), np.asarray(self.count[children])

    def places_after(self, run: Sequence[int]) -> Counts:
        """Where in `stream` the words that follow `run` stand."""
        if not run:
            return np.arange(1, len(self.stream))
        places = np.flatnonzero(self.stream[: -len(run)] == run[0]) + 1
        for word in run[1:]:
            places = places[self.stream[places] == word] + 1
        return places

    def around(self, place: int, reach: int) -> tuple[list[str], list[str]]:
        """Up to `reach` words of its sentence before a place, and as many from there on."""
        before = [self.words[word] for word in self.stream[max(0, place - reach) : place]]
        after = [self.words[word] for word in self.stream[place : place + reach]]
        start = len(before) - before[::-1].index(END) if END in before else 0
        return before[start:], after[: after.index(END) + 1] if END in after else after


@cache
def story() -> str:
    """A short story, written for this lesson, about a class that learns its capitals."""
    return files("bayes_core").joinpath("data", "story.txt").read_text(encoding="utf-8")


@cache
def counted_story() -> Text:
    return Text(story())


def _usual_spellings(spellings: Sequence[str], words: Counts, uses: Counts) -> list[str]:
    """For each word its commonest spelling, so "the" but "Paris"."""
    by_word = np.lexsort((-uses, words))
    return [spellings[place] for place in by_word[np.diff(words[by_word], prepend=-1) > 0].tolist()]


def _tree(stream: Counts, vocabulary: int) -> tuple[memoryview, memoryview, memoryview]:
    """Each node's last word, count and first child, built a depth at a time."""
    parents, last_words, counts = [np.array([-1])], [np.array([0])], [np.array([len(stream) - 1])]
    ends, nodes, total = np.arange(len(stream) - 1), np.zeros(len(stream) - 1, np.int64), 1
    for depth in range(MOST_CONTEXT + 1):
        keys, nodes, count = np.unique(nodes * vocabulary + stream[ends], return_inverse=True, return_counts=True)
        parents.append(keys // vocabulary)
        last_words.append(keys % vocabulary)
        counts.append(count)
        goes_on = (stream[ends] > 0) | (depth == 0)  # A run may begin with END, but no run passes through one.
        ends, nodes, total = ends[goes_on] + 1, nodes[goes_on] + total, total + len(keys)
    first_child = np.bincount(np.concatenate(parents) + 1, minlength=total + 1).cumsum()
    return _compact(last_words), _compact(counts), _compact([first_child])


def _compact(parts: Sequence[Counts]) -> memoryview:
    """A memory view, because reading one number from it is faster than from an array."""
    return np.concatenate(parts, dtype=np.int32).data
