"""Writing Moodle XML."""

from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from quizzes.authoring.draft import Draft, Written
from quizzes.quizfiles.bank import ItemType
from quizzes.quizfiles.bank_export import Entry, category_of, entries_of, written
from quizzes.quizfiles.markup import EMBEDDED
from quizzes.quizfiles.moodle import LANGUAGE
from quizzes.quizfiles.remarks import LeftOut
from quizzes.text.plaintext import printable

_CHOICE = {"shuffleanswers": "false", "answernumbering": "none"}
# For each kind, Moodle's name for it and its settings.
_TYPES: dict[ItemType, tuple[str, dict[str, str]]] = {
    ItemType.DESCRIPTION: ("description", {}),
    ItemType.SINGLE: ("multichoice", {"single": "true", **_CHOICE}),
    ItemType.SEVERAL: ("multichoice", {"single": "false", **_CHOICE}),
    ItemType.NUMBER: ("numerical", {}),
    ItemType.ESSAY: ("essay", {"responseformat": "plain"}),
}


def write(draft: Draft) -> Written:
    root, left_out = Element("quiz", {LANGUAGE: draft.quiz.language}), LeftOut()
    _add_text(SubElement(root, "question", type="category"), "category", category_of(draft))
    root.extend([_question(entry) for entry in entries_of(draft, left_out)])
    indent(root)
    return Written(tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n", left_out.sentences())


def _question(entry: Entry) -> Element:
    type, settings = _TYPES[entry.type]
    question = Element("question", type=type)
    _add_text(question, "name", entry.name)
    if entry.image:
        name = f"{entry.name}.{entry.image.media_type.removeprefix('image/')}"
        picture = f'<p><img src="{EMBEDDED}{name}" alt="{escape(entry.image_alt)}" class="img-fluid"></p>'
        wording = _add_text(question, "questiontext", entry.wording + picture, format="html")
        file = SubElement(wording, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(entry.image.content).decode()
    else:
        _add_text(question, "questiontext", entry.wording, format="html")
    _add_text(question, "generalfeedback", entry.feedback, format="html")
    for setting, value in settings.items():
        SubElement(question, setting).text = value
    for answer in entry.answers:
        text = written(answer.value) if entry.type is ItemType.NUMBER else answer.text.content
        element = _add_text(question, "answer", text, fraction=written(answer.credit), format="plain_text")
        if entry.type is ItemType.NUMBER:
            SubElement(element, "tolerance").text = written(answer.tolerance)
    return question


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = printable(text)
    return element
