"""Words for answers chosen from numeric ranges in ascending order."""

from analytics.cohort.tallies.options import BandCounts
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.grades import LOW_OR_HIGH
from analytics.writeup.tallies.options import OptionsWriter


class BandsWriter(OptionsWriter[BandCounts], writes=BandCounts):
    grade_words = LOW_OR_HIGH

    def sentences(self) -> list[str]:
        far = sum(count for distance, count in self.tally.bands_from_truth.items() if abs(distance) > 1)
        if not far or self.tally.total == 1:
            return [self._describe_median()]
        sentence = ngettext(
            "One answer was more than one band from the right one.",
            "In all, {count} answers were more than one band from the right one.",
            far,
        )
        return [self._describe_median(), sentence.format(count=number(far))]

    def _describe_median(self) -> str:
        lower, upper = self.tally.median_places()
        if lower != upper:
            sentence = _("The median answer lay between the bands {lower} and {upper}.")
            return sentence.format(lower=self.tally.labels[lower], upper=self.tally.labels[upper])
        sentence = _("The answer given was {band}.") if self.tally.total == 1 else _("The median answer was {band}.")
        distance = lower - self.tally.right[0] if self.tally.right else 0
        if distance < 0:
            where = ngettext(
                "{band}, one band below the right one", "{band}, {bands} bands below the right one", -distance
            )
        elif distance > 0:
            where = ngettext(
                "{band}, one band above the right one", "{band}, {bands} bands above the right one", distance
            )
        else:
            where = "{band}"
        return sentence.format(band=where.format(band=self.tally.labels[lower], bands=abs(distance)))

    def typical(self) -> str:
        return "median " + " to ".join(dict.fromkeys(self.tally.labels[place] for place in self.tally.median_places()))

    def method(self) -> str:
        if not self.tally.right:
            return ""
        return "A chosen band was correct if it held the reference value, and otherwise too low or too high."

    def caption(self) -> str:
        return _("{subject}: how many people chose each band. Bars show shares of those who answered.")

    def truth_note(self) -> str:
        return _("The shaded band holds the truth.")
