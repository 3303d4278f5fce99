"""Who is who in two named rounds."""

import pytest

from quizzes.roster.actions import add_people, correct_person, delete_roster
from quizzes.rounds.actions import close_round, open_round
from quizzes.rounds.matching import Matching
from quizzes.rounds.people import Person
from tests.support import comparison_of, respond

PAGE = "/admin/rounds/after/matches/"
ROY, OTHER = Person("roy@example.org", "Émile Roy", "staff"), Person("other@example.org", "Person Two", "staff")
MOVED = ROY._replace(email="new@example.org")


def held(quiz, slug, people, follows=None, silent=(), before_answers=lambda round: None):
    """A closed round answered by typed names, or by the people of a roster."""
    round = open_round(quiz=quiz, slug=slug, named=True, follows=follows)
    add_people(round=round, people=[person for person in (*people, *silent) if isinstance(person, Person)])
    before_answers(round)
    for invitation in round.invitations.exclude(email__in=[person.email for person in silent]):
        respond(round, link=invitation.link, q1=1, q2=1, q3=1)
    for name in (person for person in people if isinstance(person, str)):
        respond(round, "staff", extra={"name": name}, q1=1, q2=1, q3=1)
    close_round(round=round)
    return round


def matched(round):
    return comparison_of(round).summary.matched


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["Émile Roy", "Person Two"], [ROY, OTHER], 2),
        ([ROY, OTHER], ["Dr Emile Roy", "two, person"], 2),
        (["Émile Roy"], ["ROY Emile"], 1),
        (["Émile Roy"], ["Émile Leroy"], 0),
        (["Émile Roy", "Emile Roy"], [ROY], 0),
        (["Émile Roy"], [ROY, MOVED], 0),
        ([ROY], [MOVED], 0),
    ],
)
@pytest.mark.parametrize("first_erased", [0, 1])
def test_a_name_matches_only_where_it_can_be_one_person(mviv, before, after, expected, first_erased):
    rounds = [first := held(mviv, "before", before), later := held(mviv, "after", after, first)]
    assert matched(later) == expected
    for round in (rounds.pop(first_erased), *rounds):
        delete_roster(round=round)
        assert matched(later) == expected


def test_a_namesake_who_did_not_answer_prevents_a_match(mviv):
    assert matched(held(mviv, "after", [ROY], held(mviv, "before", ["Émile Roy"]), silent=[MOVED])) == 0


@pytest.mark.parametrize(("name", "expected"), [("Émile Roy", 1), ("Someone Else", 0)])
def test_a_corrected_address_keeps_its_match_unless_it_is_someone_elses(mviv, name, expected):
    def correct(round):
        for address in ("slip@example.org", MOVED.email):
            person = round.invitations.get()
            correct_person(invitation=person, name=name, email=address, group=person.group)

    assert matched(held(mviv, "after", [ROY], held(mviv, "before", [ROY]), before_answers=correct)) == expected


def test_the_organiser_matches_and_separates_people(mviv, owner_client):
    first = held(mviv, "before", ["E. Roy", "Person Two"])
    later = held(mviv, "after", [ROY, OTHER], first)
    page = owner_client.get(PAGE).context
    ((person, match),) = page["inexact"]
    roy, two = (
        {"later": page["later"][0].pk, "earlier": page["earlier"][0].pk},
        {"later": person.pk, "earlier": match.pk},
    )
    assert matched(later) == 1
    assert "Separate them first" in owner_client.post(PAGE, roy | {"earlier": match.pk}, follow=True).text

    for form, expected in ((roy, 2), (roy, 2), (two | {"separate": ""}, 1), (two | {"separate": ""}, 1)):
        owner_client.post(PAGE, form)
        assert matched(later) == expected
    assert {(person.name, match and match.name) for person, match in Matching(later.pk, later.follows_id).pairs()} == {
        ("Émile Roy", "E. Roy"),
        ("Person Two", None),
    }


def test_an_anonymous_round_has_no_page_for_matching(round, mviv, owner_client):
    open_round(quiz=mviv, slug="after", follows=round)
    assert owner_client.get(PAGE).status_code == 404
