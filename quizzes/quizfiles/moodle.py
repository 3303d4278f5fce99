"""Reading Moodle XML: a `<quiz>` of `<question>` elements."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from django.utils.translation import gettext as _

from analytics.probability.numbers import read_decimal
from quizzes.authoring.draft import Draft
from quizzes.quizfiles.bank import Answer, Item, ItemType, draft_from, true_or_false
from quizzes.quizfiles.markup import EMBEDDED, Markup, Text
from quizzes.quizfiles.remarks import fault

MOST_ELEMENTS = 200_000
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

_MARKUPS: dict[str, Markup] = {"moodle_auto_format": "moodle", "plain_text": "plain", "markdown": "markdown"}
_KINDS = {
    "category": ItemType.CATEGORY,
    "description": ItemType.DESCRIPTION,
    "essay": ItemType.ESSAY,
    "multichoice": ItemType.SINGLE,
    "numerical": ItemType.NUMBER,
    "shortanswer": ItemType.SHORT_ANSWER,
    "truefalse": ItemType.SINGLE,
}


class _Tree(TreeBuilder):
    """Remembers the line on which each element starts."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.lines: dict[Element, int] = {}
        self.text = text.lstrip()  # XML allows nothing before its declaration
        self.skipped = text.count("\n", 0, len(text) - len(self.text))
        self.reader = DefusedXMLParser(target=self, forbid_dtd=True)
        self.expat = self.reader.parser

    @property
    def line(self) -> int:
        return self.skipped + self.expat.CurrentLineNumber

    def start(self, *args: Any) -> Element:
        if len(self.lines) == MOST_ELEMENTS:
            raise fault(self.line, _("The file has more than %(most)d elements. Split it.") % {"most": MOST_ELEMENTS})
        element = super().start(*args)
        self.lines[element] = self.line
        return element

    def root(self) -> Element:
        try:
            self.reader.feed(self.text)
            return self.reader.close()
        except DefusedXmlException:
            raise fault(self.line, _("A DOCTYPE and its entities are not read. Remove them.")) from None
        except ParseError as error:
            message = _("This cannot be read as XML (%(problem)s).") % {"problem": ErrorString(error.code)}
            raise fault(self.skipped + error.position[0], message) from None


def read(text: str, name: str) -> Draft:
    tree = _Tree(text)
    root = tree.root()
    if root.tag != "quiz":
        raise fault(tree.lines[root], _("This is not Moodle XML, which starts with <quiz>."))
    items = (_item(element, tree.lines[element]) for element in root.findall("question"))
    return draft_from(items, name, root.get(LANGUAGE))


def _item(element: Element, line: int) -> Item:
    type = element.get("type", "").lower()
    name = _value(element, "category/text" if type == "category" else "name/text")
    item = Item(line, _KINDS.get(type, type), name, _wording(element))
    if isinstance(item.type, str):
        return item
    markup = item.wording.markup
    item.explanation, item.lost = _text(element.find("generalfeedback"), markup), _lost(element)
    item.unit = _value(element, "units/unit/unit_name")
    try:
        if element.find(".//text/*") is not None:
            raise ValueError(_("HTML inside <text> must be escaped, or wrapped in <![CDATA[ and ]]>."))
        item.answers = [_answer(answer, item.type, markup) for answer in element.findall("answer")]
    except ValueError as error:
        item.problem = str(error)
    if type == "multichoice" and _value(element, "single").lower() in ("false", "0"):
        item.type = ItemType.SEVERAL
    if type == "truefalse":
        item.answers = _true_or_false(item.answers)
    return item


def _true_or_false(answers: list[Answer]) -> list[Answer]:
    """Replace Moodle's true and false by our own two options, if one of them is right. Any others stay as they are."""
    right = [answer.text.content.lower() for answer in answers if answer.credit > 0]
    if right not in (["true"], ["false"]):
        return answers
    return true_or_false(right == ["true"], any(answer.has_feedback for answer in answers))


def _value(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _text(element: Element | None, inherited: Markup) -> Text:
    if element is None:
        return Text()
    files = {
        (file.get("path", "") + file.get("name", "")).lstrip("/"): file.text or "" for file in element.findall("file")
    }
    markup = _MARKUPS.get(element.attrib["format"], "html") if "format" in element.attrib else inherited
    return Text(_value(element, "text"), markup, files)


def _wording(element: Element) -> Text:
    text = _text(element.find("questiontext"), "html")
    if old := _value(element, "image_base64"):  # before Moodle 2, the image stood beside the text
        return Text(f'{text.content}<img src="{EMBEDDED}image">', "moodle", {"image": old})
    return text


def _answer(element: Element, item_type: ItemType, markup: Markup) -> Answer:
    credit = read_decimal(element.get("fraction") or "0")
    text, has_feedback = _text(element, markup), bool(_value(element, "feedback/text"))
    if item_type is ItemType.SHORT_ANSWER:
        text = Text(text.content)
    if item_type is not ItemType.NUMBER or text.content in ("", "*"):
        return Answer(credit, text, has_feedback)
    tolerance = abs(read_decimal(_value(element, "tolerance") or "0"))
    return Answer(credit, has_feedback=has_feedback, value=read_decimal(text.content), tolerance=tolerance)


def _lost(element: Element) -> list[str]:
    def has(*paths: str) -> bool:
        return any((found.text or "").strip() for path in paths for found in element.findall(path))

    found = {
        _("Hints"): has("hint/text"),
        _("Separate feedback for right and wrong answers"): has(
            "correctfeedback/text", "partiallycorrectfeedback/text", "incorrectfeedback/text"
        ),
        _("Shuffling of the options"): _value(element, "shuffleanswers").lower() in ("true", "1"),
        _("Marks other than 1"): not re.fullmatch(r"|1(?:\.0*)?", _value(element, "defaultgrade")),
        _("Further units"): len(element.findall("units/unit")) > 1,
        _("Notes for markers, answer templates and attachments"): has("graderinfo/text", "responsetemplate/text")
        or _value(element, "attachments") not in ("", "0"),
        _("Tags"): has("tags/tag/text"),
    }
    return [what for what, present in found.items() if present]
