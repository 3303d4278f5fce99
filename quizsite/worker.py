"""One process of the production server."""

import gc
import sys
from importlib import import_module

from quizsite.wsgi import application

__all__ = ["application"]


def _get_ready() -> None:
    """Load the slow libraries now, so that no visitor waits for them."""
    from analytics.calculators import compute
    from analytics.figures.render import render
    from quizzes.roster.sending import start_sending

    gc.set_threshold(50_000)
    for module in ("quizsite.urls", "quizzes.report"):
        import_module(module)
    render(compute("event_count", n=1, risk=0.5).lesson("exactly").charts[0])
    gc.freeze()  # later collections need not walk all that
    sys.setswitchinterval(0.0005)  # a thread busy with an export hands over promptly to one taking an answer
    start_sending()  # any mail that was queued when the server last stopped


_get_ready()
