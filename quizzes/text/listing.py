"""Listing things in a message that must stay short."""

from collections.abc import Sequence

from django.utils.translation import gettext as _


def listed(items: Sequence[object], most: int = 10) -> str:
    """Join the first few items with commas, and count the rest."""
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else _("%(some)s and %(rest)d more") % {"some": shown, "rest": len(items) - most}
