from quizzes.models import Round


def lock(round: Round) -> Round:
    """Bring `round` up to date, and hold off responses and other edits until the transaction ends."""
    round.refresh_from_db(from_queryset=Round.objects.select_for_update())
    return round
