from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The outcome of a form that an organiser sent, kept briefly so that a repeat is not carried out again."""

    key = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(default=timezone.now)
    location = models.TextField(blank=True)  # where it led; blank while it is being carried out
    messages = models.JSONField(default=list)  # [[level, text]]

    def __str__(self) -> str:
        return self.key
