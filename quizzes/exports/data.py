"""The report's numbers as JSON."""

from typing import IO

import orjson

from quizzes.exports.base import Source

_LAYOUT = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS


def write(source: Source, file: IO[bytes]) -> None:
    file.write(orjson.dumps(source.report.as_json(), option=_LAYOUT))
