"""Reads a page as a visitor would, without a browser or a server."""

import json
import re

from markupsafe import Markup

from pages.shared import catalog, layout, lecture
from pages.shared.lesson import Lesson
from pages.shared.markup import join
from pages.shared.sharing import Audience
from pages.shared.visit import Visit

_SPEC = re.compile(r'<script type="application/json">(.*?)</script>', re.DOTALL)


class Screen:
    def __init__(self, path, **link):
        self.visit = Visit(catalog.BY_PATH[path].load())
        self.visit.open({name: value if isinstance(value, list) else [str(value)] for name, value in link.items()})

    def edit(self, name, text="", part=""):
        """Type into a control, or call an action."""
        self.visit.apply([(name, part, str(text))])
        self.visit.settle()
        return self

    @property
    def page(self):
        return self.visit.page()

    @property
    def blocks(self):
        page = self.page
        if not isinstance(page, Lesson):
            parts = [page.body()]
        elif page.lecture:
            parts = [lecture.stage(page, Audience("http://127.0.0.1:8501/", reachable=False), "")]
        else:
            parts = [page.inputs(), layout.stage(page), layout.sections(page)]
        return [block for part in parts for block in layout.until_refused(part) if not callable(block)]

    @property
    def markdown(self):
        return "\n\n".join(block for block in self.blocks if type(block) is str)

    @property
    def html(self):
        return str(join(block for block in self.blocks if type(block) is not str))

    @property
    def charts(self):
        return [json.loads(spec) for spec in _SPEC.findall(self.html)]

    @property
    def text(self):
        """The notices, words and Markdown on the page, with each chart's text alternative."""
        return " ".join(
            [*self.visit.notices, *(block if type(block) is str else _words(block) for block in self.blocks)]
        )

    def views(self):
        """This screen with each of its pictures chosen in turn."""
        page = self.page
        if not isinstance(page, Lesson):
            yield self
            return
        for name in page.offered_views():
            yield self.edit("picture", name)


def _words(block):
    html = re.sub(r'<div role="img" aria-label="([^"]*)">', r" \1 ", _SPEC.sub("", str(join(block))))
    return Markup(re.sub(r"</(p|div|td|th|h\d|button|li|small)>", " ", html)).striptags()
