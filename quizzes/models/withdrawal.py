from django.db import models

from quizzes.models.round import Round


class Withdrawal(models.Model):
    """Records that a feedback link's response was withdrawn. It holds no answers, group, time or order."""

    id = models.BigAutoField(primary_key=True)  # from `tokens.withdrawal_id`, which the response's id does not give
    round = models.ForeignKey(Round, models.CASCADE, related_name="withdrawals")
    name_key = models.CharField(max_length=24, blank=True)  # of a typed name that may not answer again

    def __str__(self) -> str:
        return f"withdrawal from round {self.round_id}"
