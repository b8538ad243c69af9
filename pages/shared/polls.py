"""Class polls: anonymous, in this process's memory only, and gone after a few hours."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bayes_core.checks import BayesError
from bayes_core.guessing import Quiz

MOST_POLLS = 200
MOST_VOTES = 1000
HOURS_KEPT = 3
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that can be misread from the back of a hall.


@dataclass(eq=False)
class Poll:
    """`code` is public and only lets one vote. `owner` comes from the lecturer's cookie and is never shown."""

    code: str
    owner: str
    question: str
    quiz: Quiz
    opened: float
    votes: dict[str, float] = field(default_factory=dict)
    revealed: bool = False

    def vote(self, voter: str, text: str) -> None:
        """A voter's first guess stands."""
        if voter in self.votes:
            return
        if self.revealed:
            raise BayesError("The answer is out, so voting has closed.")
        if len(self.votes) >= MOST_VOTES:
            raise BayesError(f"This poll is full: it takes {MOST_VOTES:,} guesses.")
        self.votes[voter] = self.quiz.read(text)

    @property
    def guesses(self) -> list[float]:
        return list(self.votes.values())


class Polls:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._by_code: dict[str, Poll] = {}
        self._lock = threading.RLock()

    def open(self, owner: str, question: str, quiz: Quiz) -> Poll:
        """Open a poll, in place of the owner's last one."""
        with self._lock:
            self.close(owner)
            if len(self._by_code) >= MOST_POLLS:
                raise BayesError(f"This server holds {MOST_POLLS} polls at most. Each ends after {HOURS_KEPT} hours.")
            while (code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))) in self._by_code:
                pass
            poll = self._by_code[code] = Poll(code, owner, question, quiz, self._clock())
            return poll

    def close(self, owner: str) -> None:
        with self._lock:
            if poll := self.owned_by(owner):
                del self._by_code[poll.code]

    def owned_by(self, owner: str) -> Poll | None:
        return next((poll for poll in self._current() if poll.owner == owner), None)

    def with_code(self, code: str) -> Poll | None:
        return next((poll for poll in self._current() if poll.code == code.upper()), None)

    def _current(self) -> list[Poll]:
        with self._lock:
            oldest = self._clock() - HOURS_KEPT * 3600
            self._by_code = {code: poll for code, poll in self._by_code.items() if poll.opened > oldest}
            return list(self._by_code.values())


POLLS = Polls()
