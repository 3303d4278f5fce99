"""Storing and withdrawing a response."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes import limits
from quizzes.errors import Refused
from quizzes.language import in_language
from quizzes.models import Invitation, Response, Round, Withdrawal
from quizzes.privacy import release, tally
from quizzes.respond.answer_form import AnswerForm
from quizzes.storage import queries, tokens
from quizzes.storage.commits import commit
from quizzes.storage.paper import Paper, paper_at

LINK_USED = gettext_lazy("This personal link has already been used. Thank you for taking part.")


class NeedsCorrection(Refused):
    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(_("Your answers have not been sent yet. Check these, then send again."))
        self.problems = problems


class AlreadySent(Refused):
    """Other answers have been stored from this personal link, or in this turn of the browser."""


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
    token = tokens.feedback_token(form.link_key, attempt)
    try:
        commit(form.paper.round.pk, partial(_store, form, _checked_response(form, token), token))
    except Refused:
        if is_stored(form, token):
            return token
        if _with_key(token).exists() or (form.invitation and _is_used(form.invitation)):
            raise AlreadySent(_("Answers have already been sent.")) from None
        raise
    return token


def is_stored(form: AnswerForm, token: str) -> bool:
    """Whether the response of this feedback token says just what the form says."""
    if (earlier := _with_key(token).first()) is None:
        return False
    again = form.read()
    return again.group_id == earlier.group_id and again.name in ("", earlier.name) and again.answers == earlier.answers


def _with_key(token: str) -> QuerySet[Response]:
    response_id, proof = tokens.id_and_proof(token)
    return Response.objects.filter(pk=response_id, proof=proof)


def response_at(token: str) -> QuerySet[Response]:
    """The response that a feedback address shows. In a named round, a personal link's token serves as one too."""
    invited = Response.objects.filter(invitation__token=token, round__named=True)
    return invited if invited.exists() else _with_key(token)


def _is_used(invitation: Invitation) -> bool:
    return Invitation.objects.filter(pk=invitation.pk, used=True).exists()


def _name_is_taken(response: Response) -> bool:
    round_id, key = response.round_id, response.match_key
    return (
        Response.objects.filter(round=round_id, match_key=key).exists()
        or Withdrawal.objects.filter(round=round_id, name_key=tokens.withdrawn_name_key(round_id, key)).exists()
    )


def _store(form: AnswerForm, response: Response, token: str) -> None:
    revision, counts = queries.lock_round(response.round_id)
    if revision != form.paper.round.revision or form.paper.round.has_closed:  # since the form was checked
        with in_language(form.paper.quiz.language):
            form = AnswerForm(paper_at(response.round_id, revision), form.data, form.invitation)
            response = _checked_response(form, token)
    if form.asks_name and _name_is_taken(response):
        with in_language(form.paper.quiz.language):
            taken = _(
                "Someone has already answered under this name, and each person has one try. "
                "If that was not you, add something that tells you apart, such as an initial."
            )
            raise NeedsCorrection({"name": taken})
    if form.invitation and not Invitation.objects.filter(pk=form.invitation.pk, used=False).update(used=True):
        with in_language(form.paper.quiz.language):
            raise Refused(str(LINK_USED))
    if not queries.insert_response(response):
        raise AlreadySent(_("Answers have already been sent."))
    if released := release.release_after(response, form.paper.round.minimum_group):
        queries.store_tally(response.round_id, tally.with_responses(counts, form.paper, released))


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


def may_answer_again(paper: Paper) -> bool:
    """Whether someone who withdraws can send new answers: only where there is no key that they could have seen.

    In an anonymous round nothing says which personal link was theirs, so it stays used.
    """
    return not paper.round.seals_answers and not any(question.behaviour.graded for question in paper.questions)


@transaction.atomic
def withdraw(*, round: Round, token: str) -> None:
    """Take out the response of a feedback token, and record that it was withdrawn. A repeat changes nothing."""
    Round.objects.filter(pk=round.pk).revise()
    if (response := response_at(token).filter(round=round).first()) is None:
        return
    round = Round.objects.select_related("quiz").get(pk=round.pk)
    if not round.is_open:
        raise Refused(_("The round has closed, so your answers can no longer be withdrawn."))
    withdrawal = Withdrawal(tokens.withdrawal_id(token), round_id=round.pk)
    if may_answer_again(Paper.read(round, [])):
        Invitation.objects.filter(responses=response).update(used=False)
    elif round.named and not response.invitation_id:
        withdrawal.name_key = tokens.withdrawn_name_key(round.pk, response.match_key)
    withdrawal.save()
    release.take_out(response, round)


def awaits_deletion(token: str) -> bool:
    """Whether a withdrawn response is still in the results, which it leaves with their next step."""
    return Response.objects.filter(pk=tokens.id_and_proof(token)[0]).exists()
