"""A neural language model, with the methods of `language.Model`. It needs the optional extra `llm`.

Importing this module loads neither PyTorch nor a model.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from bayes_core.checks import BayesError
from bayes_core.language import Chain, Prediction

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M"
MOST_TOKENS = 128
_MOST_CHARACTERS = 20 * MOST_TOKENS
_REMEMBERED_PROMPTS, _REMEMBERED_TEXTS = 64, 512
_PATIENCE = 10  # seconds
_CLINGING = tuple(" .,;:!?)]}%'’”")


class NeuralModel:
    """A causal language model, by its name on the Hugging Face Hub (which downloads it) or its folder.

    Its "words" are tokens: words or pieces of words, with any space before them. It runs one text at a time.
    """

    def __init__(self, name: str = DEFAULT_MODEL) -> None:
        try:
            import torch
            from transformers import AutoModelForCausalLM, AutoTokenizer
        except ImportError:
            raise BayesError('A real model needs the extra llm: pip install ".[llm]" in the checkout.') from None
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            # Half-size floats are slow on most processors, and would show in the second digit.
            self._network = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise BayesError(f"The model {name} could not be loaded. {str(error).splitlines()[0]}") from error
        self.parameters: int = self._network.num_parameters()
        self.words = self._spell_tokens()
        self._lock = threading.Lock()
        self._predict = lru_cache(_REMEMBERED_PROMPTS)(self._run_prompt)
        self._factors = lru_cache(_REMEMBERED_TEXTS)(self._run_text)

    def predict(self, prompt: str) -> Prediction:
        return self._predict(self._tokens(prompt))

    def chain(self, text: str, after: str = "") -> Chain:
        given, tokens = self._tokens(after), self._tokens(text)
        _check_length(len(given) + len(tokens))
        if len(tokens) > 1:
            factors = self._factors(given + tokens)[len(given) :]
        else:
            factors = tuple(float(self._predict(given).probabilities[token]) for token in tokens)
        return Chain(tuple(self.words[token] for token in tokens), factors)

    def extend(self, prompt: str, word: str) -> str:
        return prompt + word

    def as_next(self, prompt: str, typed: str) -> str:
        """With the space that is part of a word's token: "Paris" and " Paris" are not the same."""
        joined = not prompt[-1:].strip() or typed.startswith(_CLINGING)
        return typed.rstrip(" ") if joined else " " + typed.rstrip(" ")

    def _tokens(self, text: str) -> tuple[int, ...]:
        if len(text) > _MOST_CHARACTERS:
            raise BayesError(f"That is {len(text):,} characters; the model reads at most {MOST_TOKENS} tokens.")
        tokens = tuple(self._tokenizer.encode(text, add_special_tokens=False))
        _check_length(len(tokens))
        return tokens

    def _run_prompt(self, tokens: tuple[int, ...]) -> Prediction:
        with self._turn():
            probabilities = self._scores(tokens)[-1].double().softmax(-1).numpy()
        probabilities.flags.writeable = False
        return Prediction(self.words, probabilities)

    def _run_text(self, tokens: tuple[int, ...]) -> tuple[float, ...]:
        """One pass gives every factor but the first, which has no token before it."""
        first = self._predict(()).probabilities[tokens[0]]
        with self._turn():
            scores = self._scores(tokens[:-1])
            logs = [row.double().log_softmax(-1)[token].item() for row, token in zip(scores, tokens[1:], strict=True)]
        return float(first), *np.exp(logs).tolist()

    def _scores(self, tokens: tuple[int, ...]) -> Any:
        """A row of scores for what follows each token."""
        import torch

        tokenizer = self._tokenizer
        start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        # Some models expect a mark before every text. The others get one only in place of an empty text.
        marked = not tokens or tokenizer.encode("a")[0] == start
        with torch.inference_mode():
            scores = self._network(torch.tensor([[start] * marked + list(tokens)]), use_cache=False).logits
        return scores[0, -max(len(tokens), 1) :, : len(self.words)]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=_PATIENCE):
            raise BayesError("The model is busy with other visitors. Try again in a moment.")
        try:
            yield
        finally:
            self._lock.release()

    def _spell_tokens(self) -> tuple[str, ...]:
        """Each token is decoded after another, since some tokenizers drop the space that opens a text."""
        anchor = self._tokens("a")[-1]
        size = min(len(self._tokenizer), self._network.get_output_embeddings().out_features)
        opening, *texts = self._tokenizer.batch_decode(
            [[anchor], *([anchor, token] for token in range(size))], clean_up_tokenization_spaces=False
        )
        return tuple(text.removeprefix(opening) for text in texts)


def _check_length(tokens: int) -> None:
    if tokens > MOST_TOKENS:
        raise BayesError(f"That is {tokens:,} tokens; the model reads at most {MOST_TOKENS}. Shorten the text.")
