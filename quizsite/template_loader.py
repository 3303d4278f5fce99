"""Load HTML templates without their indentation, so that laying one out for reading adds nothing to a page's weight."""

import re

from django.template import Origin
from django.template.loaders import filesystem

BREAK_BEFORE_TAG_END = re.compile(r"\n *(?=>)")
# A line that starts at the margin keeps its break, as the contents of a <textarea> must.
INDENTED_BREAK = re.compile(r"\n +")


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return INDENTED_BREAK.sub(" ", BREAK_BEFORE_TAG_END.sub("", source))
