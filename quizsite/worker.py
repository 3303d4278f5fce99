"""One process of the production server. It loads the slow libraries first, so that no visitor waits for them."""

import gc
import sys
from importlib import import_module

from analytics.calculators import compute
from analytics.figures.render import render
from quizsite.wsgi import application
from quizzes.roster.sending import start_sending  # isort: skip (Django must be set up first)

__all__ = ["application"]

for _module in ("quizsite.urls", "quizzes.report"):
    import_module(_module)
render(compute("event_count", n=1, risk=0.5).lesson("exactly").charts[0])

gc.freeze()  # later collections need not walk all that
sys.setswitchinterval(0.0005)  # a thread busy with an export hands over promptly to one taking an answer
start_sending()  # mail that was queued when the server last stopped
