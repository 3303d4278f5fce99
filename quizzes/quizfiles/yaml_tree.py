"""YAML as a tree of texts that know their lines. What YAML would read otherwise than the author meant is refused."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from quizzes.errors import Refused
from quizzes.quizfiles.remarks import excerpt, fault
from quizzes.text.plaintext import printable

DEEPEST = 10
MOST_VALUES = 50_000

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_KEY_OR_DASH = re.compile(r" *(?:- +)?(?:\w+: +)?")
_READ_AS_SYNTAX = re.compile(r"""[>|*&!%@`]|\{[\w.]+\}|\[[^\]]*\] *[^\s#]|[^"'\[{].*:(?: |$)|\[.*[\[,] *[>%@`]""")


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int
    # The key that this stands under.
    name: str = ""
    before_comment: bool = False

    def refuse(self, cause: str) -> Refused:
        return fault(self.line, cause)

    def word(self) -> str:
        """Read the node as a name or a number, which a comment may follow."""
        if not isinstance(self.value, str):
            message = _("“%(name)s” needs plain text here. If the text has a colon or starts with { or [, quote it.")
            raise self.refuse(message % {"name": self.name})
        return printable(self.value)

    def keyword(self) -> str:
        return self.word().lower()

    def text(self) -> str:
        if self.before_comment:
            message = _("The # after “%(text)s” would cut the text short. If it is part of the text, quote it whole.")
            raise self.refuse(message % {"text": excerpt(self.word()) or self.name})
        return self.word()

    def flag(self) -> bool:
        if self.keyword() not in _FLAGS:
            raise self.refuse(_("“%(name)s” must be true or false.") % {"name": self.name})
        return _FLAGS[self.keyword()]

    def items(self) -> "list[Node]":
        if self.value and not isinstance(self.value, list):
            message = _("“%(name)s” must be a list: one item a line, each after a dash, or [one, two].")
            raise self.refuse(message % {"name": self.name})
        return self.value if isinstance(self.value, list) else []

    def entries(self, known: Collection[str] | None = None, required: Collection[str] = ()) -> "dict[str, Node]":
        if self.value and not isinstance(self.value, dict):
            raise self.refuse(_("Expected lines such as “key: value” here, with a space after the colon."))
        entries = self.value if isinstance(self.value, dict) else {}
        for name, entry in entries.items():
            if known is not None and name not in known:
                message = _("“%(name)s” is not known here. Use: %(known)s.")
                raise entry.refuse(message % {"name": excerpt(name), "known": ", ".join(known) or _("nothing")})
        if missing := [name for name in required if name not in entries]:
            raise self.refuse(_("“%(name)s” is missing.") % {"name": missing[0]})
        return entries


def read_tree(text: str) -> Node:
    try:
        return _Builder(text).document()
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise fault(line, _("There is a control character here. Remove it.")) from None
    except MarkedYAMLError as error:
        raise _syntax_fault(error, text.split("\n")) from None


class _Builder:
    def __init__(self, text: str) -> None:
        self.text, self.count, self.line = text, 0, 1
        self.events: Iterator[Any] = YAML(typ="base", pure=True).parse(text)

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), events.StreamEndEvent):
            return Node("", 1)
        root = self._node(self._next(), "", depth=0, in_flow=False, column=0)
        self._next()
        if not isinstance(self._next(), events.StreamEndEvent):
            raise fault(self.line, _("A second document starts here. A file holds one quiz."))
        return root

    def _next(self) -> Any:
        try:
            event = next(self.events)
        except (AssertionError, OverflowError, ValueError):  # an unknown %YAML version, or an impossible \U escape
            raise fault(self.line, _("What follows cannot be read as YAML.")) from None
        self.line, self.count = event.start_mark.line + 1, self.count + 1
        if self.count > MOST_VALUES:
            raise fault(self.line, _("A quiz file can hold at most %(most)d values.") % {"most": MOST_VALUES})
        return event

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := self._next(), end):
            yield event

    def _node(self, event: Any, name: str, *, depth: int, in_flow: bool, column: int) -> Node:
        line = self.line
        if event.anchor or event.tag:
            raise fault(line, _("Aliases, anchors and tags are not read. If text starts with *, & or !, quote it."))
        if isinstance(event, events.ScalarEvent):
            return self._scalar(event, name, in_flow, column)
        if depth == DEEPEST:
            raise fault(line, _("This is nested too deeply."))
        inside = {"depth": depth + 1, "in_flow": event.flow_style, "column": event.start_mark.column}
        if isinstance(event, events.SequenceStartEvent):
            return Node([self._node(item, name, **inside) for item in self._until(events.SequenceEndEvent)], line, name)
        entries: dict[str, Node] = {}
        for key_event in self._until(events.MappingEndEvent):
            key = self._node(key_event, name, **inside)
            if key.word() in entries:
                message = _("“%(name)s” is given twice; the first is on line %(line)d.")
                raise key.refuse(message % {"name": excerpt(key.word()), "line": entries[key.word()].line})
            entries[key.word()] = replace(self._node(self._next(), key.word(), **inside), line=key.line)
        return Node(entries, line, name)

    def _scalar(self, event: Any, name: str, in_flow: bool, column: int) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if event.style == ">" and re.match(r">[+-]?\d", self.text[start : start + 3]):
            raise _unquoted(self.line, self.text[start:].partition("\n")[0])
        if event.style:
            return Node(event.value, self.line, name)
        if re.search(r"\n *- ", self.text[start:end]):
            raise fault(self.line, _("A dash below would be joined to this text. Line up a list's dashes, or use |."))
        after = self.text[end : end + 200]
        if in_flow and event.value[-1:].isdigit() and (rest := re.match(r",\d[^,\]}\n]*", after)):
            message = _("The comma would split “%(text)s” in two. If it is one item, quote it; if two, add a space.")
            raise fault(self.line, message % {"text": excerpt(event.value + rest[0])})
        # A comment on the next line cuts the text too, if it is indented as the text's continuation would be.
        comment = re.match(rf"[ \t]*(?:\n {{{column + 1},}})?#", after)
        return Node(event.value, self.line, name, before_comment=bool(comment))


def _unquoted(line: int, text: str) -> Refused:
    message = _('YAML does not read “%(text)s” as plain text, so quote it, as in ">15%%".')
    return fault(line, message % {"text": excerpt(text)})


def _syntax_fault(error: MarkedYAMLError, lines: list[str]) -> Refused:
    """Report a syntax error where an unclosed quotation or bracket opens, or else where YAML gave up."""
    unclosed = "quoted" in (error.context or "") or "flow" in (error.context or "") or "key" in (error.context or "")
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    number = min(mark.line, len(lines) - 1)
    line = lines[number][:1000]
    if line.startswith("```"):
        return fault(number + 1, _("Remove the lines that start with ```. They are not part of the quiz."))
    for suspect in range(max(number - 1, 0), number + 1):  # YAML may notice a line late
        if re.match(r" *(?:- *)?(?:\w+:)?[\t\xa0]", lines[suspect][:1000]):
            return fault(suspect + 1, _("Use plain spaces to indent and after a colon, not tabs or no-break spaces."))
    value = _KEY_OR_DASH.sub("", line, count=1)
    if _READ_AS_SYNTAX.match(value):
        return _unquoted(number + 1, value)
    message = _("This cannot be read as YAML (%(problem)s). Check the indentation, brackets and quotation marks.")
    return fault(number + 1, message % {"problem": excerpt(error.problem or "", most=100)})
