"""One colour-blind-safe look for every figure, built on the Okabe-Ito palette."""

from typing import Any

INK = "#1c2530"
MUTED = "#5a6673"
GREY = "#a9b2bc"
RULE = "#dde2e7"
BLUE = "#0072b2"
SKY = "#56b4e9"
GREEN = "#009e73"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
PURPLE = "#cc79a7"

TRUTH = GREEN
TRUTH_TINT = "#dff3ec"
HARM = VERMILION
SERIES = (BLUE, ORANGE, PURPLE, SKY, VERMILION, MUTED)

SETTINGS: dict[Any, Any] = {
    "font.size": 9.5,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.hashsalt": "quizsite",
    "pdf.fonttype": 42,
}
