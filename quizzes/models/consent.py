from django.db import models

from quizzes.models.round import Round
from quizzes.text import richtext


class ConsentWording(models.Model):
    """One wording of a round's consent text, and how many accepted it. It holds no time or order."""

    id = models.BigAutoField(primary_key=True)  # a hash, from `tokens.consent_id`
    round = models.ForeignKey(Round, models.CASCADE, related_name="consent_wordings")
    text = models.TextField()
    accepted = models.PositiveIntegerField()

    class Meta:
        ordering = ["-accepted", "text"]

    def __str__(self) -> str:
        return f"consent wording in round {self.round_id}"

    @property
    def html(self) -> str:
        return richtext.to_html(self.text)
