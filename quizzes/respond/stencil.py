"""HTML that is rendered once with slots in it, and then filled in for each visitor at a fraction of the cost."""

import html
import secrets
from collections.abc import Callable, Hashable
from types import FunctionType

from django.utils.safestring import SafeString

from quizzes.storage.paper import Paper

# Random, so that no author's text can hold a slot.
_MARK = secrets.token_hex(16)


def slot(name: str) -> str:
    """Make the marker to give a template in place of a value that it only prints."""
    return f"{_MARK}{name}{_MARK}"


class Stencil:
    def __init__(self, page: str) -> None:
        self._pieces = page.split(_MARK)

    def fill(self, **values: str) -> SafeString:
        """Put a value in each slot, escaped as a template would escape it."""
        pieces = self._pieces.copy()
        pieces[1::2] = [
            value if isinstance(value := values[name], SafeString) else html.escape(str(value)) for name in pieces[1::2]
        ]
        return SafeString("".join(pieces))


def shared_stencil(paper: Paper, render: Callable[..., str], *arguments: Hashable) -> Stencil:
    """Give the stencil of `render(*arguments)`, made once for each revision of the round.

    The arguments are the cache's key, and `render` can reach nothing else of the visitor's. So whatever it prints is
    served only to visitors for whom it would have printed the same.
    """
    if not isinstance(render, FunctionType) or render.__qualname__ != render.__name__ or render.__closure__:
        raise TypeError("A shared page must be rendered by a module's own function, which holds nothing of a visitor.")
    return paper.remember((render, *arguments), lambda: Stencil(render(*arguments)))
