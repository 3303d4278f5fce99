"""Storing and withdrawing a response."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes import limits, stored, tally, tokens
from quizzes.commits import commit
from quizzes.errors import Refused
from quizzes.forms.answers import AnswerForm
from quizzes.language import in_language
from quizzes.models import Invitation, Response, Round
from quizzes.paper import Paper, paper_at
from quizzes.privacy import release

LINK_USED = gettext_lazy("This personal link has already been used. Thank you for taking part.")


class NeedsCorrection(Refused):
    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(_("Your answers have not been sent yet. Check these, then send again."))
        self.problems = problems


class AlreadySent(Refused):
    """This loaded form has been sent before, with other answers."""


def why_not_taking_answers(paper: Paper, invitation: Invitation | None) -> str | None:
    round = paper.round
    if round.has_closed:
        return _("This round has closed, so it takes no more answers. Thank you for your interest.")
    if not round.has_opened or not paper.questions:
        return _("This round has not opened yet. Please come back later.")
    if invitation and invitation.used:
        return str(LINK_USED)
    if round.personal_links and not invitation:
        return _("This round is by invitation. Please use the personal link that you were sent.")
    return None


def submit(*, form: AnswerForm, attempt: str) -> str:
    """Store the form's answers once, however often it is sent, and give the token of their feedback page."""
    token = tokens.feedback_token(form.invitation.token if form.invitation else form.paper.round.code, attempt)
    try:
        commit(form.paper.round.pk, partial(_store, form, _checked_response(form, token), token))
    except Refused:
        response_id, proof = tokens.id_and_proof(token)
        earlier = Response.objects.filter(pk=response_id, proof=proof).first()
        if earlier is None:
            raise
        again = form.read()
        same_person = again.group_id == earlier.group_id and again.name in ("", earlier.name)
        if not same_person or again.answers != earlier.answers:
            raise AlreadySent(_already_sent_message(form)) from None
    return token


def _already_sent_message(form: AnswerForm) -> str:
    if form.invitation or form.paper.round.has_closed:
        return _("This form has already been sent, and the first answers stand.")
    return _(
        "This form has already been sent, and the first answers stand. If someone else sent it, press Send again "
        "and yours will be saved too."
    )


def _store(form: AnswerForm, response: Response, token: str) -> None:
    revision, counts = stored.lock_round(response.round_id)
    if revision != form.paper.round.revision or form.paper.round.has_closed:  # since the form was checked
        with in_language(form.paper.quiz.language):
            form = AnswerForm(paper_at(response.round_id, revision), form.data, form.invitation)
            response = _checked_response(form, token)
    if form.invitation and not Invitation.objects.filter(pk=form.invitation.pk, used=False).update(used=True):
        with in_language(form.paper.quiz.language):
            raise Refused(str(LINK_USED))
    if not stored.insert_response(response):
        raise Refused(_already_sent_message(form))
    if released := release.release_after(response, form.paper.round.minimum_group):
        stored.store_tally(response.round_id, tally.with_responses(counts, form.paper, released))


def _checked_response(form: AnswerForm, token: str) -> Response:
    if reason := why_not_taking_answers(form.paper, form.invitation):
        raise Refused(reason)
    submission = form.read()
    if submission.problems:
        raise NeedsCorrection(submission.problems)
    response_id, proof = tokens.id_and_proof(token)
    round, invitation = form.paper.round, form.invitation
    response = Response(response_id, proof, round_id=round.pk, group_id=submission.group_id, answers=submission.answers)
    response.release = release.on_arrival(round)
    if round.named:
        response.invitation = invitation
        name = (invitation.name or invitation.email) if invitation else submission.name
        response.name = name[: limits.NAME_CHARACTERS]
        response.match_key = response.follows_key = tokens.person_key(invitation.email if invitation else response.name)
    else:
        response.match_key, response.follows_key = tokens.code_key(tokens.private_code(token)), submission.follows_key
    return response


@transaction.atomic
def withdraw(*, round: Round, token: str) -> bool:
    """Withdraw a response, and say whether it is deleted already, or leaves the results with their next step.

    In a named round the personal link works again. In an anonymous one nothing says which link it was.
    """
    Round.objects.filter(pk=round.pk).revise()
    round = Round.objects.get(pk=round.pk)
    if not round.is_open:
        raise Refused(_("The round has closed, so your answers can no longer be withdrawn."))
    response_id, proof = tokens.id_and_proof(token)
    if not (response := Response.objects.filter(pk=response_id, proof=proof, round=round).first()):
        return True
    Invitation.objects.filter(pk=response.invitation_id).update(used=False)
    return release.take_out(response, round)
