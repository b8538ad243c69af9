"""The neural model that whoever started the server asked for. No visitor can choose or download one."""

import os
import threading
from concurrent.futures import Future
from functools import cache

from bayes_core.checks import BayesError
from bayes_core.llm import NeuralModel

HOW_TO_GET = 'For a neural model too: pip install ".[llm]", then bayes-lab --model'
_PATIENCE = 20  # seconds
_STARTING = threading.Lock()


def chosen() -> str:
    return os.environ.get("BAYES_LAB_MODEL", "").strip()


def start_loading() -> "Future[NeuralModel]":
    with _STARTING:
        return _loading(chosen())


def model() -> NeuralModel:
    try:
        return start_loading().result(timeout=_PATIENCE)
    except TimeoutError:
        raise BayesError("The model is still being downloaded or loaded. Reload the page in a minute.") from None
    except BayesError as error:
        # A fresh error each time, since raising the stored one again would lengthen its traceback for ever.
        raise BayesError(str(error.with_traceback(None))) from None


@cache
def _loading(name: str) -> "Future[NeuralModel]":
    loaded: Future[NeuralModel] = Future()

    def load() -> None:
        try:
            loaded.set_result(NeuralModel(name))
        except Exception as error:
            loaded.set_exception(error)

    # A daemon, so that stopping the server does not wait for a download.
    threading.Thread(target=load, daemon=True).start()
    return loaded
