"""HTML that is rendered once with slots in it, and then filled in for each visitor at a fraction of the cost."""

import secrets

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

# Random, so that no author's text can hold a slot.
_MARK = secrets.token_hex(16)


def slot(name: str) -> str:
    """Give this to the template in place of a value that it only prints."""
    return f"{_MARK}{name}{_MARK}"


class Stencil:
    def __init__(self, html: str) -> None:
        self._pieces = html.split(_MARK)

    def fill(self, **values: str) -> SafeString:
        """Values are escaped, as a template would escape them."""
        pieces = self._pieces.copy()
        pieces[1::2] = [conditional_escape(values[name]) for name in pieces[1::2]]
        return SafeString("".join(pieces))
