"""The list of answers in people's own words."""

from analytics.cohort.tallies.texts import Texts
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Block, Bullets, Paragraph
from analytics.writeup.tally_writer import TallyWriter


class TextsWriter(TallyWriter[Texts], writes=Texts):
    def sentences(self) -> list[str]:
        sentence = ngettext("One person wrote an answer.", "In all, {count} people wrote an answer.", self.tally.total)
        return [sentence.format(count=number(self.tally.total))]

    def blocks(self) -> list[Block]:
        items = tuple(
            text if people == 1 else _("{text} (written by {count} people)").format(text=text, count=number(people))
            for text, people in self.tally.listed
        )
        notes = [_("The answers are shuffled, and their order tells nothing about who wrote them.")] * (len(items) > 1)
        if self.tally.unlisted:
            more = ngettext(
                "One more is not shown: export the responses to read them all.",
                "Another {count} are not shown: export the responses to read them all.",
                self.tally.unlisted,
            )
            notes.append(more.format(count=number(self.tally.unlisted)))
        return [Bullets(items), *([Paragraph(" ".join(notes), note=True)] if notes else [])]
