from django.db import models

from quizzes import limits
from quizzes.models.round import Round


class Stratum(models.Model):
    """How many of one group have been allocated to each arm. It holds no sequence, of past draws or of future ones."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="strata")
    group_key = models.BigIntegerField()  # the id of the group that a roster gives, or 0
    allocated = models.JSONField(default=dict)
    block_ends_at = models.PositiveIntegerField(default=0)  # what every arm will have when the present block is full
    reopened = models.BooleanField(default=False)  # the round has closed before, and may have shown these counts

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "group_key"], name="one_stratum_per_group")]

    def __str__(self) -> str:
        return f"stratum of round {self.round_id}"


class Allocation(models.Model):
    """The arm of someone who has opened the form. In an anonymous round it is deleted as their response is stored."""

    # Always given, by `tokens.allocation_id`. As with a response, SQLite's rowid would otherwise count arrivals.
    id = models.BigAutoField(primary_key=True)
    round = models.ForeignKey(Round, models.CASCADE, related_name="allocations", db_index=False)
    arm = models.CharField(max_length=limits.ARM_CHARACTERS)

    def __str__(self) -> str:
        return f"allocation in round {self.round_id}"
