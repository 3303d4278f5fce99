import pytest

from analytics.figures.render import render
from analytics.writeup.analyses import ANALYSES
from analytics.writeup.document import Illustration, Listing
from quizzes.authoring.questions import prepare_question
from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.privacy.promises import Withheld
from quizzes.respond.actions import withdraw
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.reports.support import every_text, prose, section
from tests.support import make_question, make_quiz, report_of, respond


@pytest.fixture
def survey(db):
    years = make_question("choice", "years", options=[{"label": label} for label in ("Junior", "Middle", "Senior")])
    return make_quiz(make_question("band"), years)


def test_a_split_regroups_every_question_and_keeps_the_response_rates(survey, store):
    round = open_round(quiz=survey, slug="round", invited={"staff": 20})
    store(round, *[{"q1": 2, "years": "Junior"}] * 6, *[{"q1": 1, "years": "Senior"}] * 6, group="staff")

    report = report_of(round, split="years")

    data = report.as_json()
    assert data["groups"] == {"staff": {"responded": 12, "invited": 20}}
    assert data["questions"]["q1"]["counts"] == {"Junior": [0, 6, 0], "Middle": [0, 0, 0], "Senior": [6, 0, 0]}
    assert data["questions"]["q1"]["non_response"]["highest"] == 14 / 20
    assert [(each["group"], each["other"], each["p"]) for each in data["comparisons"]] == [
        ("Junior", "Senior", pytest.approx(2 / 924))
    ]
    assert "The proportion correct differed between groups on question 1." in prose(report, "results")


@pytest.mark.parametrize(
    ("named", "groups"),
    [
        (False, {"Junior": 4, "Middle + Senior + not answered": 4}),
        (True, {"Junior": 4, "Middle": 2, "Senior": 1, "not answered": 1}),
    ],
)
def test_a_split_obeys_the_minimum_group_size(survey, store, named, groups):
    round = open_round(quiz=survey, slug="round", named=named)
    store(round, *({"q1": 1, "years": years} for years in [1, 1, 1, 1, 2, 2, 3]), {"q1": 1})

    assert report_of(round, split="years").as_json()["questions"]["q1"]["answered_by_group"] == groups


def test_a_split_that_would_single_someone_out_says_why_it_shows_one_group(survey, store):
    round = open_round(quiz=survey, slug="round")
    store(round, *({"q1": 1, "years": years} for years in [1, 1, 1, 1, 3]))

    assert "Too few people differed on question 2" in prose(report_of(round, split="years"), "turnout")


def test_the_splitting_question_is_not_compared_with_itself(round):
    simulate(round=round, people={"staff": 40})

    assert {each["question"] for each in report_of(round, split="q1").as_json()["comparisons"]} == {"q2", "q3"}


def test_a_split_by_anything_else_names_what_would_do(survey):
    with pytest.raises(Refused, match="It can be split by: q1, years"):
        report_of(open_round(quiz=survey, slug="round"), split="age")


def test_a_small_group_is_never_shown_alone(round):
    simulate(round=round, people={"staff": 9, "fellow": 2})

    report = report_of(round)

    assert list(report.as_json()["groups"]) == ["staff + fellow"]
    assert not any("fellow" in text.replace("staff + fellow", "") for text in every_text(report.document))


def test_a_difference_that_could_be_luck_among_many_tests_is_not_claimed(db, store):
    quiz = make_quiz(*(make_question("choice", f"q{number}") for number in range(1, 5)))
    round = open_round(quiz=quiz, slug="round", invited={"a": None, "b": None})
    store(round, *[{"q1": 2, "q2": 1, "q3": 1, "q4": 1}] * 4, group="a")
    store(round, *[{"q1": 1, "q2": 1, "q3": 1, "q4": 1}] * 4, group="b")

    text = prose(report_of(round), "results")

    assert "There was no clear difference" in text
    assert section(report_of(round), "groups").blocks[-1].table.rows[0][-2:] == ("0.029", "No")


@pytest.mark.parametrize(
    ("invited", "people", "sentence"),
    [
        ({"staff": 1}, 1, "The one person invited responded."),
        ({"staff": 9}, 0, "Nobody has responded yet."),
        ({"staff": None}, 1, "One person responded."),
        ({"staff": 0}, 4, "In all, 4 people responded. That is more than the 0 recorded as invited"),
        ({"staff": 3, "fellow": 9}, 4, "The group “staff” had more responses than invitations"),
    ],
)
def test_turnout_is_told_for_any_counts(mviv, invited, people, sentence):
    round = open_round(quiz=mviv, slug="round", invited=invited)
    simulate(round=round, people={"staff": people})

    report = report_of(round)

    assert sentence in prose(report, "results")
    assert "anywhere from" not in prose(report, "results")


def test_a_simulated_round_says_so_on_everything_that_can_be_taken_away(round):
    simulate(round=round, people={"staff": 15, "fellow": 8})

    report = report_of(round)

    blocks = [block for each in report.document.sections for block in each.blocks]
    captions = [block.chart.caption for block in blocks if isinstance(block, Illustration)]
    captions += [block.caption for block in blocks if isinstance(block, Listing)]
    texts = [report.document.subtitle, prose(report, "methods"), prose(report, "results"), *captions]
    assert all("simulated responses" in text.lower() for text in texts)
    assert all(b"Simulated responses" in render(chart) for chart in report.document.charts.values())
    assert report.as_json()["simulated"] is True


def test_further_analyses_are_spliced_into_the_report_the_json_and_the_prose(round):
    simulate(round=round, people={"staff": 40})

    report = report_of(round)

    assert report.summary.analyses
    for name, result in report.summary.analyses.items():
        analysis = ANALYSES[name].write(result)
        assert report.as_json()[name] == ANALYSES[name].as_json(result)
        assert section(report, analysis.section.name).title == analysis.section.title
        assert all(sentence in prose(report, "methods") for sentence in analysis.methods)
        assert all(sentence in prose(report, "results") for sentence in analysis.results)


def test_a_report_is_kept_until_a_response_comes_or_goes(instant_round):
    first = respond(instant_round, "staff", q1=1, q2=1, q3=1)
    assert report_of(instant_round) is report_of(instant_round)

    withdraw(round=instant_round, token=first.strip("/").split("/")[-1])
    respond(instant_round, "staff", q1=4, q2=1, q3=1)
    assert report_of(instant_round).as_json()["questions"]["q1"]["correct"] == 1

    respond(instant_round, "staff", q1=4, q2=1, q3=1)
    assert report_of(instant_round).as_json()["questions"]["q1"]["correct"] == 2


def test_a_corrected_parameter_regrades_a_kept_report(instant_round):
    respond(instant_round, "staff", q1=3, q2=1, q3=1)
    assert report_of(instant_round).as_json()["questions"]["q1"]["correct"] == 0

    question = instant_round.quiz.questions.get(key="q1")
    question.parameters["risk"] = 0.05
    prepare_question(question=question, language="en", previous=instant_round.quiz.questions.get(key="q1"))
    question.save()

    assert report_of(instant_round).as_json()["questions"]["q1"]["correct"] == 1


def test_a_kept_report_is_not_shown_once_the_round_is_sealed(round):
    simulate(round=round, people={"staff": 5})
    report_of(round)

    rounds = Round.objects.filter(pk=round.pk)
    rounds.update(personal_links=True)
    rounds.revise()
    with pytest.raises(Withheld):
        report_of(round)

    close_round(round=round)
    assert report_of(round).summary.respondents == 5


def test_the_methods_name_only_groups_that_have_results(owner):
    round = open_round(quiz=make_quiz(make_question("band"), owner=owner, groups=["a", "b", "c"]), slug="ward")
    simulate(round=round, people={"a": 3, "c": 4})

    assert "Results are given for the groups “a” and “c”." in prose(report_of(round), "methods")
