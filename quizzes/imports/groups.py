"""Reading which of a round's groups each row belongs to."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.imports.reading import Reading, is_missing
from quizzes.imports.sheet import listed, shorten
from quizzes.imports.vocabulary import squash
from quizzes.models import Group
from quizzes.paper import Paper
from quizzes.plaintext import printable

# How reports and exports join the labels of groups that are too small to show apart.
MERGED = " + "


class GroupFinder:
    def __init__(self, paper: Paper) -> None:
        self.labels = [group.label for group in paper.groups]
        # What an export calls those who have no group.
        self.nobody = {squash(name) for name in ("everyone", "no group given", _("everyone"), _("no group given"))}

    def find(self, cell: str) -> str | None:
        """The label of a group that the round has, in the singular or the plural."""
        for key in (str, squash, lambda text: squash(text).removesuffix("s")):
            if found := [label for label in self.labels if key(label) == key(cell)]:
                return found[0] if len(found) == 1 else None
        return None

    def merged(self, cell: str) -> str | None:
        """The label for several of the round's groups together."""
        members = [_("no group given") if squash(part) in self.nobody else self.find(part) for part in cell.split("+")]
        return MERGED.join(filter(None, members)) if len(members) > 1 and all(members) else None

    def knows(self, cell: str) -> bool:
        return not cell.isdigit() and bool(self.find(cell) or self.merged(cell))


def read_groups(paper: Paper, cells: Collection[str], values: Mapping[str, str], *, add: bool) -> Reading:
    """Each cell means a label. The round may lack it, if it is of merged groups or with `add`."""
    finder = GroupFinder(paper)
    added: dict[str, str] = {}

    def read(cell: str) -> str | None:
        cell = values.get(cell, cell)
        if cell and (label := finder.find(cell)):
            return label
        if is_missing(cell) or squash(cell) in finder.nobody:
            return None
        if not (label := finder.merged(cell)) and not add:
            message = _("The round has no group “%(cell)s”. It has: %(groups)s.")
            raise ValueError(message % {"cell": shorten(cell), "groups": listed(finder.labels) or _("none")})
        label = label or " ".join(printable(cell).split())
        if not 0 < len(label) <= (Group._meta.get_field("label").max_length or 0):
            raise ValueError(_("“%(cell)s” cannot be the name of a group.") % {"cell": shorten(cell)})
        if squash(label) not in added and len(finder.labels) + len(added) >= limits.GROUPS:
            raise ValueError(_("A round can have at most %(most)d groups.") % {"most": limits.GROUPS})
        return added.setdefault(squash(label), label)

    return Reading().read(cells, read)
