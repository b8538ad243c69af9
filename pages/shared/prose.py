"""A lesson's Markdown as HTML. The browser sets the LaTeX in it."""

from functools import lru_cache

import mistune

from pages.shared.markup import Markup, tag

_renderer = mistune.HTMLRenderer(escape=True)
_to_html = mistune.create_markdown(renderer=_renderer, plugins=["math"])
_renderer.register("inline_math", lambda _, tex: str(tag("span", data_tex=tex)))
_renderer.register("block_math", lambda _, tex: str(tag("div", data_tex=tex, tabindex=0)))


@lru_cache(maxsize=256)  # Most paragraphs are the same after a move.
def render(markdown: str) -> Markup:
    """
    >>> print(render("**1** < $x$").replace("\\n", ""))
    <div class="bl-prose"><p><strong>1</strong> &lt; <span data-tex="x"></span></p></div>
    """
    return tag("div", Markup(_to_html(markdown)), class_="bl-prose")
