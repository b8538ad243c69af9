"""What one student has tried, kept for as long as their visit lasts."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from bayes_core.practice import Mark

MOST_REMEMBERED = 200
# A problem's kind, seed and number.
Key = tuple[str, int, int]


class Help(IntEnum):
    """Each wrong answer earns the next of these."""

    NONE = 0
    DIAGNOSIS = 1
    HINT = 2
    SOLUTION = 3


@dataclass(frozen=True)
class Attempt:
    help: Help = Help.NONE
    typed: str = ""
    mark: Mark | None = None
    right_unaided: bool = False


@dataclass
class Progress:
    attempts: dict[Key, Attempt] = field(default_factory=dict)
    tried: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)

    def attempt(self, key: Key) -> Attempt:
        return self.attempts.get(key, Attempt())

    def answer(self, key: Key, typed: str, mark: Mark) -> None:
        before = self.attempt(key)
        if before.help < Help.SOLUTION and typed != before.typed:
            reached = Help.SOLUTION if mark.right else Help(before.help + 1)
            self._record(key, Attempt(reached, typed, mark, mark.right and before.help == Help.NONE))

    def ask_for_help(self, key: Key) -> None:
        before = self.attempt(key)
        if before.help < Help.SOLUTION:
            self._record(
                key, Attempt(Help.HINT if before.help < Help.HINT else Help.SOLUTION, before.typed, before.mark)
            )

    def needs_work(self, kind: str) -> bool:
        """Fewer than two in three were right first time."""
        return 3 * self.right[kind] < 2 * self.tried[kind]

    def _record(self, key: Key, attempt: Attempt) -> None:
        if key not in self.attempts:
            kind, _, _ = key
            self.tried[kind] += 1
            self.right[kind] += attempt.right_unaided
        self.attempts[key] = attempt
        if len(self.attempts) > MOST_REMEMBERED:
            del self.attempts[next(iter(self.attempts))]
