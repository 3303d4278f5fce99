"""Finding what is left in English on a French page."""

import re

from quizzes import library
from quizzes.authoring.quizzes import create_quiz

_LINK = r"\S*(?:://|localhost:|brophyj)\S*"
_WORDS = r"(?i:\b(?:the|of|and|is|are|with|you|your|to|in|for|from|or|at|per|this|not|too|right|answers?|truth|all)\b)"
_NUMBERS = r"\d\.\d|\d ?%|\d,\d{3},\d"  # before %, French takes a no-break space


def english_in(text):
    """Each English word, or number written the English way, with what surrounds it."""
    text = re.sub(_LINK, "", text)
    return [text[max(found.start() - 30, 0) : found.end() + 30] for found in re.finditer(f"{_WORDS}|{_NUMBERS}", text)]


def french_mviv(owner):
    return create_quiz(draft=library.read("mviv-fr"), owner=owner)
