"""Code to read and copy.

Streamlit's own code block costs every first visit half a megabyte and half a second, and Pygments a fifth of each move.
"""

import keyword
import re

from markupsafe import escape

from pages.shared.markup import Markup, tag

_TOKEN = re.compile(
    r'(?P<remark>#.*|"""[\s\S]*?""")'
    r"""|(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
    r"|(?P<number>\b\d[\d_.]*(?:e[-+]?\d+)?)"
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
)


def listing(text: str | Markup) -> Markup:
    copy = tag("button", "Copy", type="button", class_="bl-button bl-copy")
    return tag("div", tag("pre", text, tabindex=0), copy, class_="bl-listing")


def python(code: str) -> Markup:
    code, pieces, done = code.strip(), list[str](), 0
    for token in _TOKEN.finditer(code):
        pieces += escape(code[done : token.start()]), f'<span data-token="{token.lastgroup}">{escape(token[0])}</span>'
        done = token.end()
    return listing(Markup("".join(pieces)) + code[done:])
