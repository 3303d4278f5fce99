import pytest
from django.test import Client

from quizzes.models import ConsentWording
from quizzes.respond.actions import withdraw
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import change_round, delete_round, open_round
from quizzes.storage import consents, own_response
from quizzes.storage.paper import paper_of
from tests.quizzes.rounds.support import invitation_of, with_roster
from tests.support import form_data, hidden_fields, path_of, respond

TICKED = {"consent": "yes"}


def accept(round, link=None, **fields):
    """Answer and tick the box, and give the feedback token."""
    return respond(round, "staff", link=link, q1=1, q2=1, q3=1, extra=TICKED | fields).split("/")[2]


def counts(round):
    return dict(round.consent_wordings.values_list("text", "accepted"))


def wording_of(round, token):
    wording = consents.accepted_wording(round, own_response.sent_with(token).consent_key, token)
    return wording and wording.text


@pytest.mark.parametrize("named", [False, True])
def test_each_response_keeps_its_wording_which_is_stored_once(mviv, owner_client, named):
    round, tokens = open_round(quiz=mviv, slug="ward", named=named), []
    wordings = ["", "First\nwording", "Second <wording>", "First\r\nwording"]
    for number, wording in enumerate(wordings):
        change_round(round=round, consent=wording)
        tokens.append(accept(round, name=f"Person {number}"))
    simulate(round=round, people={"staff": 2})

    assert [wording_of(round, token) for token in tokens] == [None, wordings[1], wordings[2], wordings[1]]
    assert counts(round) == {wordings[1]: 2, wordings[2]: 1}
    assert round.responses.filter(consent_key=None).count() == 2
    page = owner_client.get("/admin/rounds/ward/").text
    assert page.index("2 people accepted") < page.index("First") < page.index("One person accepted")
    assert "Second &lt;wording&gt;" in page


def test_nothing_stored_tells_an_anonymous_rounds_early_respondents_from_its_late_ones(round):
    for wording in ("", "", "Early", "Early", "Late", "Late"):
        change_round(round=round, consent=wording)
        accept(round)

    keys = set(round.responses.values_list("consent_key", flat=True))
    assert len(keys - {0, None, *ConsentWording.objects.values_list("pk", flat=True)}) == 6
    assert {field.name for field in ConsentWording._meta.fields} == {"id", "round", "text", "accepted"}


@pytest.mark.parametrize("when_loaded", ["Totals only.", ""])
@pytest.mark.parametrize("changed_while_storing", [False, True])
def test_a_form_sent_after_the_text_changed_is_asked_again(round, monkeypatch, when_loaded, changed_while_storing):
    change_round(round=round, consent=when_loaded)
    phone, path, old_paper = Client(), path_of(round.link), paper_of(round)
    form = hidden_fields(phone.get(path)) | form_data(round, "staff", q1=1, q2=1, q3=1) | TICKED
    change_round(round=round, consent="We will quote you.")
    if changed_while_storing:
        papers = iter([old_paper])
        monkeypatch.setattr("quizzes.views.respondent.answer.paper_at", lambda *_: next(papers, paper_of(round)))

    page = phone.post(path, form)

    assert "The consent text has changed" in page.text
    assert "We will quote you." in page.text
    assert (page.text.count("checked"), round.responses.count()) == (4, 0)  # the answers, but not the box
    assert phone.post(path, form | hidden_fields(page)).status_code == 303
    assert counts(round) == {"We will quote you.": 1}


def test_a_repeated_post_counts_once_and_a_withdrawal_not_at_all(round):
    change_round(round=round, consent="Agreed?")
    path = path_of(round.link)
    form = hidden_fields(Client().get(path)) | form_data(round, "staff", q1=1, q2=1, q3=1) | TICKED
    assert [Client().post(path, form).status_code for _ in range(2)] == [303, 303]

    withdraw(round=round, token=accept(round))

    assert counts(round) == {"Agreed?": 1}
    delete_round(round=round)
    assert not ConsentWording.objects.exists()


def test_the_counts_do_not_show_who_on_an_anonymous_roster_withdrew(mviv):
    round = with_roster(open_round(quiz=mviv, slug="ward", consent="Agreed?"))

    withdraw(round=round, token=accept(round, invitation_of(round, 1).link))

    assert counts(round) == {"Agreed?": 1}
