"""The list of answers in people's own words."""

from analytics.cohort.tallies.texts import Texts
from analytics.formatting import number
from analytics.writeup.document import Block, Bullets, Paragraph
from analytics.writeup.tally_writer import TallyWriter


class TextsWriter(TallyWriter[Texts], writes=Texts):
    def sentences(self) -> list[str]:
        who = "One person" if self.tally.total == 1 else f"In all, {number(self.tally.total)} people"
        return [f"{who} wrote an answer."]

    def blocks(self) -> list[Block]:
        items = tuple(
            text if people == 1 else f"{text} (written by {number(people)} people)"
            for text, people in self.tally.listed
        )
        notes = ["The answers are shuffled, and their order tells nothing about who wrote them."] * (len(items) > 1)
        if unlisted := self.tally.unlisted:
            more = "One more is" if unlisted == 1 else f"Another {number(unlisted)} are"
            notes.append(f"{more} not shown: export the responses to read them all.")
        return [Bullets(items), *([Paragraph(" ".join(notes), note=True)] if notes else [])]
