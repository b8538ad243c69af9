"""The next word: a language model is a conditional probability."""

from pages.next_word.lesson import NextWord

__all__ = ["NextWord"]
