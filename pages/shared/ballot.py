"""The page on which a phone votes. It is plain HTML, so that a full hall costs no Streamlit sessions."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from bayes_core.checks import BayesError
from bayes_core.formats import counted
from pages.shared.identity import COOKIE
from pages.shared.markup import Markup, bold, join, tag
from pages.shared.polls import POLLS, Poll

_TEMPLATE = (Path(__file__).parent / "browser" / "ballot.html").read_text(encoding="utf-8")
_LONGEST_FORM = 1000


async def serve(request: Request) -> Response:
    poll, voter = POLLS.with_code(request.path_params["code"]), request.cookies.get(COOKIE, "")[:64]
    if "waiting" in request.query_params:
        return Response(status_code=204 if poll and not poll.revealed else 205, headers={"Cache-Control": "no-store"})
    if poll is None:
        return _page(
            tag("p", "There is no such poll. It may have ended: scan the code on the screen again."), status=404
        )
    if request.method == "POST":
        return await _vote(request, poll, voter)
    if poll.revealed:
        return _page(_question(poll), _outcome(poll, poll.votes.get(voter)))
    if voter in poll.votes:
        thanks = tag("p", "Your guess of ", bold(poll.quiz.show(poll.votes[voter])), " is in.", class_="large")
        return _page(_question(poll), thanks, tag("p", "Wait here to see how it did.", data_waiting=True))
    return _page(_question(poll), _form(poll))


async def _vote(request: Request, poll: Poll, voter: str) -> Response:
    if int(request.headers.get("content-length", _LONGEST_FORM)) >= _LONGEST_FORM:
        return _page(_question(poll), _form(poll, "", "That is too long to be a guess."), status=413)
    typed = parse_qs((await request.body()).decode(errors="replace")).get("guess", [""])[0]
    try:
        if not voter:
            raise BayesError("Voting needs a cookie, so that a reload does not vote twice. Allow cookies and reload.")
        poll.vote(voter, typed)
    except BayesError as error:
        if not poll.revealed:
            return _page(_question(poll), _form(poll, typed, str(error)), status=400)
    return RedirectResponse(poll.code, status_code=303)


def _question(poll: Poll) -> Markup:
    return tag("p", poll.question)


def _form(poll: Poll, typed: str = "", problem: str = "") -> Markup:
    return tag(
        "form",
        tag("label", poll.quiz.prompt, for_="guess", class_="large"),
        tag("input", id="guess", name="guess", value=typed, autocomplete="off", required=True),
        tag("p", problem, role="alert") if problem else tag("small", poll.quiz.hint),
        tag("button", "Send my guess"),
        tag("small", "Anonymous. One guess each."),
        method="post",
    )


def _outcome(poll: Poll, guess: float | None) -> Markup:
    quiz = poll.quiz
    answer = tag("p", "The answer is ", bold(quiz.show(quiz.truth)), ".", class_="large")
    if guess is None:
        return join(answer, tag("p", "Voting closed before a guess came from you."))
    close = sum(map(quiz.is_good, poll.guesses))
    return join(
        answer,
        tag("p", "You guessed ", bold(quiz.show(guess)), ". ", quiz.verdict(guess)),
        tag("p", f"{close} of {counted(len(poll.votes), 'guess', 'guesses')} came close."),
    )


def _page(*content: Any, status: int = 200) -> Response:
    return HTMLResponse(_TEMPLATE.replace("<!-- content -->", join(content)), status, {"Cache-Control": "no-store"})
