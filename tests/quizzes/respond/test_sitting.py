import pytest

from quizzes.respond.sitting import sitting_for
from quizzes.respond.submission import AlreadySent, RoundChanged, Submission, store
from quizzes.rounds.actions import change_round
from quizzes.storage.paper import paper_of
from tests.support import path_of, respond


def test_a_sitting_needs_no_query_and_is_the_same_each_time(round, django_assert_num_queries):
    paper = paper_of(round)

    with django_assert_num_queries(0):
        assert sitting_for(paper, seed=1) == sitting_for(paper, seed=1)


def test_the_form_what_is_stored_and_the_feedback_follow_the_sitting(client, round, monkeypatch):
    def third_then_first(paper, **_):
        return sitting_for(paper)._replace(questions=paper.questions[::-2])

    for module in ("respond.answer_form", "views.respondent.feedback"):
        monkeypatch.setattr(f"quizzes.{module}.sitting_for", third_then_first)
    first, second, third = round.quiz.questions.all()

    pages = [client.get(path_of(round.link)), client.get(respond(round, "staff", q1=1, q2=1, q3=1))]

    assert set(round.responses.get().answers) == {third.field_name, first.field_name}
    for page in pages:
        assert page.text.index(third.wording_html) < page.text.index(first.wording_html)
        assert second.wording_html not in page.text


def test_submissions_are_stored_all_or_none(round):
    paper = paper_of(round)
    imported = Submission(sitting_for(paper), {paper.questions[0].field_name: 1})
    sent = imported._replace(token="a token")

    with pytest.raises(AlreadySent):
        store(paper=paper, submissions=[imported, sent, sent])
    change_round(round=round, consent="New")
    with pytest.raises(RoundChanged):
        store(paper=paper, submissions=[imported])

    assert not round.responses.exists()
