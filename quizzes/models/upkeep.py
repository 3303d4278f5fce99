from django.db import models

from quizzes.models.quiz import Quiz


class Erasure(models.Model):
    """Answers that have been deleted for their readers, and are still being taken out of the database."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="erasures")
    question_id = models.BigIntegerField(null=True)  # of a deleted question, or null where the whole quiz goes

    def __str__(self) -> str:
        return f"erasure in quiz {self.quiz_id}"


class Notice(models.Model):
    """Tells a quiz's organisers of a change that none of them made, until one dismisses it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="notices")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
