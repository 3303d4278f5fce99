from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from quizzes.errors import Refused

# What spreadsheets, editors and form tools write in English and French. A few lines cannot tell more apart.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Signs and digits count as noise in prose, but they are what these files hold, so no amount rules an encoding out.
ANY_NOISE = 100.0


def decode(content: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=ANY_NOISE, preemptive_behaviour=False)
    # In our order, not by the library's ranking, which can prefer "â‰¥15%" to "≥15%".
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise Refused(_("This file is not text in a known encoding. Save it as UTF-8 and try again."))
    return text.removeprefix("\ufeff")
