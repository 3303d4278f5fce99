"""Personal links as a file, for a mail merge."""

import csv
import io
from collections.abc import Sequence

from django.db.models import QuerySet

from quizzes.models import Invitation
from quizzes.text.spreadsheet import as_text

_FIELDS = {"email": "email", "name": "name", "group": "group__label"}


def links_csv(invitations: QuerySet[Invitation], columns: Sequence[str]) -> str:
    """Write a row for each person: the `columns` asked for, from email, name and group, and then their link."""
    before, _slot, after = Invitation(token="TOKEN").link.rpartition("TOKEN")
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*columns, "link"])
    for token, *cells in invitations.values_list("token", *(_FIELDS[column] for column in columns)):
        writer.writerow([*map(as_text, cells), before + token + after])
    return file.getvalue()
