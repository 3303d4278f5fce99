"""The wordings of a round's consent text that people have accepted.

A response keeps its wording as `consent_key`. In a named round that is the wording's id. In an anonymous round, a
wording that was later replaced would mark out the early respondents, so the id is masked with the token of the
respondent's private link, which is stored nowhere. Every key then looks random, even where no consent was asked.
"""

from django.db.models import F

from quizzes.models import ConsentWording, Round
from quizzes.storage import tokens


def accept(round: Round, text: str, token: str) -> int:
    """Count one acceptance of a consent text, unless it is blank, and give the response's key. The round is locked."""
    wording_id = tokens.consent_id(round.pk, text) if text else 0
    if text and not ConsentWording.objects.filter(pk=wording_id).update(accepted=F("accepted") + 1):
        ConsentWording.objects.create(pk=wording_id, round_id=round.pk, text=text, accepted=1)
    return wording_id ^ _mask(round, token)


def accepted_wording(round: Round, consent_key: int | None, token: str) -> ConsentWording | None:
    """Find the wording that a response accepted. An anonymous one tells only the holder of its private link."""
    if consent_key is None:
        return None
    return round.consent_wordings.filter(pk=consent_key ^ _mask(round, token)).first()


def retract(round: Round, consent_key: int | None, token: str) -> None:
    """Stop counting a withdrawn response's consent, unless that would show who on an anonymous roster withdrew."""
    if not round.seals_answers and (wording := accepted_wording(round, consent_key, token)):
        ConsentWording.objects.filter(pk=wording.pk).update(accepted=F("accepted") - 1)


def _mask(round: Round, token: str) -> int:
    return 0 if round.named else tokens.consent_mask(token)
