from django.db import models
from django.utils import timezone


class MailTurn(models.Model):
    """The one row that says which process may talk to the mail server, and until when."""

    holder = models.CharField(max_length=32, blank=True)
    until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "mail turn"
