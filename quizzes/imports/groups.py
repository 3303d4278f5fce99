"""Reading which of a round's groups each row belongs to."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from analytics.formatting import shortened
from quizzes import limits
from quizzes.models import Group
from quizzes.models.round import MERGED, MERGED_MARK
from quizzes.storage.paper import Paper
from quizzes.tables.groups import GroupMatcher, means_no_group
from quizzes.text.blanks import is_missing
from quizzes.text.listing import listed
from quizzes.text.plaintext import printable
from quizzes.types.cells.reading import Reading


class GroupFinder(GroupMatcher):
    """Also finds the merged groups that an export can hold, such as `staff + fellow`."""

    def __init__(self, paper: Paper) -> None:
        super().__init__(group.label for group in paper.groups)
        self.ids = {group.label: group.pk for group in paper.offered_groups}

    def find(self, cell: str) -> str | None:
        """Give the label that a cell names. The mark of a merged group is not mere punctuation."""
        return super().find(cell) if cell in self.labels or not cell.endswith(MERGED_MARK) else None

    def merged(self, cell: str) -> str | None:
        """Give the label for several of the round's groups together, if the cell names several."""
        if len(members := self.members(cell)) < 2:
            return None
        label = MERGED.join(member or _("no group given") for member in members)
        return label + MERGED_MARK * (label in self.ids)

    def members(self, cell: str) -> list[str | None]:
        """List the labels that `cell` joins with plus signs, None being no group, if the round has them all."""
        parts, members = cell.rstrip(MERGED_MARK).split("+")[: 2 * limits.GROUPS], list[str | None]()
        while parts:
            # The longest first, since a group's own label may hold a plus sign.
            for length in range(len(parts) - (not members and cell.endswith(MERGED_MARK)), 0, -1):
                text = "+".join(parts[:length]).strip()
                if (label := self.find(text)) in self.ids or (not is_missing(text) and means_no_group(text)):
                    members.append(label if label in self.ids else None)
                    del parts[:length]
                    break
            else:
                return []
        return members

    def knows(self, cell: str) -> bool:
        return not cell.isdigit() and bool(self.find(cell) or self.merged(cell))


def new_group(paper: Paper, label: str, position: int) -> Group:
    """Make the unsaved group for a label that `read_groups` gave and the round lacks."""
    finder = GroupFinder(paper)
    ids = [finder.ids.get(member or "") for member in finder.members(label)]
    return Group(round_id=paper.round.pk, label=label, position=position, shown_with=ids, is_merger=bool(ids))


def read_groups(paper: Paper, cells: Collection[str], values: Mapping[str, str], *, add: bool) -> Reading:
    """Read each cell as a group's label. The round may lack it, if it is of merged groups or with `add`."""
    finder, added = GroupFinder(paper), GroupMatcher()

    def read(cell: str) -> str | None:
        cell = values.get(cell, cell)
        if cell and (label := finder.find(cell)):
            return label
        if means_no_group(cell):
            return None
        if not (label := finder.merged(cell)) and not add:
            message = _("The round has no group “%(cell)s”. It has: %(groups)s.")
            raise ValueError(message % {"cell": shortened(cell, 80), "groups": listed(finder.labels) or _("none")})
        label = label or " ".join(printable(cell).split())
        if not 0 < len(label) <= (Group._meta.get_field("label").max_length or 0):
            raise ValueError(_("“%(cell)s” cannot be the name of a group.") % {"cell": shortened(cell, 80)})
        if not added.find(label) and len(finder.labels) + len(added.labels) >= limits.GROUPS:
            raise ValueError(_("A round can have at most %(most)d groups.") % {"most": limits.GROUPS})
        return added.find_or_add(label)

    return Reading().read(cells, read)
