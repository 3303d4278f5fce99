"""Answers chosen from numeric ranges in ascending order."""

from dataclasses import dataclass
from typing import Any

from analytics.cohort.spreads.options import OptionCounts
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.language import ngettext


@dataclass(frozen=True, kw_only=True)
class BandCounts(OptionCounts):
    ordered = True

    @property
    def errors(self) -> dict[int, int]:
        """How many people were so many bands above the truth; below is negative."""
        return {place - self.right[0]: count for place, count in enumerate(self.overall)} if self.right else {}

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {
            "median_options": sorted({place + 1 for place in self.median_places()}) if self.total else [],
            "bands_from_truth": {str(distance): count for distance, count in self.errors.items()},
        }

    def sentences(self) -> list[str]:
        far = sum(count for distance, count in self.errors.items() if abs(distance) > 1)
        if not far or self.total == 1:
            return [self._describe_median()]
        sentence = ngettext(
            "One answer was more than one band from the truth.",
            "In all, {count} answers were more than one band from the truth.",
            far,
        )
        return [self._describe_median(), sentence.format(count=number(far))]

    def _describe_median(self) -> str:
        lower, upper = self.median_places()
        if lower != upper:
            sentence = _("The median answer lay between the bands {lower} and {upper}.")
            return sentence.format(lower=self.labels[lower], upper=self.labels[upper])
        sentence = _("The answer given was {band}.") if self.total == 1 else _("The median answer was {band}.")
        distance = lower - self.right[0] if self.right else 0
        if distance < 0:
            where = ngettext("{band}, one band below the truth", "{band}, {bands} bands below the truth", -distance)
        elif distance > 0:
            where = ngettext("{band}, one band above the truth", "{band}, {bands} bands above the truth", distance)
        else:
            where = "{band}"
        return sentence.format(band=where.format(band=self.labels[lower], bands=abs(distance)))

    def method(self) -> str:
        if not self.right:
            return ""
        return _("A chosen band was correct if it held the true value, and otherwise too low or too high.")

    def caption(self) -> str:
        return _("{subject}: how many people chose each band. Bars show shares of those who answered.")

    def truth_note(self) -> str:
        return _("The shaded band holds the truth.")
