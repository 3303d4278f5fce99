"""The layouts of form tools: small files written here, and the public samples."""

import statistics

import pytest

from tests.quizzes.imports.support import answers_to, as_csv, as_workbook, asking, plan_for, problems, read, round_of

RISK, NEEDED, WHY = "How likely is a clean run?", "What do you need to know?", "Why?"
FACTS = ("Prevalence", "Sensitivity, roughly", "None")
EXPECTED = [
    {"group": "staff", "risk": "5-20%", "needed": "Prevalence; Sensitivity, roughly", "why": "A hunch"},
    {"group": "fellow", "risk": "<5%", "needed": "None"},
]


@pytest.fixture
def survey(db):
    return round_of(
        asking("band", "risk", wording=RISK),
        asking("multiple", "needed", *FACTS, wording=NEEDED),
        asking("text", "why", wording=WHY),
        invited={"staff": None, "fellow": None},
    )


def notes(round, content, **choices):
    return " ".join(plan_for(round, content, **choices).notes)


@pytest.mark.parametrize("joined", [";", ", "])
def test_google_forms(survey, joined):
    marked = [heading + end for heading in (RISK, NEEDED) for end in ("", " [Score]", " [Feedback]")]
    rows = [
        ["Timestamp", "Username", "Total score", "Your role", *marked, WHY],
        ["2024/03/01 9:00:00", "one@example.org", "1 / 2", "Staff", "5 – 20 %", "1 / 1", "", joined.join(FACTS[:2])],
        ["2024/03/01 9:05:00", "two@example.org", "0 / 2", "Fellows", "< 5%", "0 / 1", "", "None", "0 / 1", "", ""],
    ]
    rows[1] += ["0 / 1", "", "A hunch"]
    assert read(survey, as_csv(rows)) == EXPECTED
    assert "identifying columns are dropped: A (Timestamp), B (Username)." in notes(survey, as_csv(rows))


@pytest.mark.parametrize("save", [as_workbook, lambda rows: as_csv(rows, delimiter=";").encode("utf-8-sig")])
def test_microsoft_forms(survey, save):
    start = ["ID", "Start time", "Completion time", "Email", "Name", "Total points"]
    risk = RISK.replace(" ", "\xa0")
    rows = [
        [*start, risk, f"Points - {risk}", f"Feedback - {risk}", NEEDED, f"{WHY}\n", "Role"],
        [1, "3/1/24", "3/1/24", "anonymous", "", 1, "5-20%", 1, "", "Sensitivity,\xa0roughly;Prevalence;", "A hunch"],
        [2, "3/1/24", "3/1/24", "anonymous", "", 0, "<5%", 0, "", "None;", "", "fellow"],
    ]
    rows[1].append("staff")
    assert read(survey, save(rows)) == EXPECTED


@pytest.mark.parametrize("codes", [("", "", ""), ("G01Q01. ", "G01Q02. ", "G01Q03. ")])
def test_limesurvey(survey, codes):
    ticks = [f"{codes[1]}{NEEDED} [{fact}]" for fact in (*FACTS, "Other")]
    rows = [
        ["Response ID", "Date submitted", "Last page", "Seed", "Role", codes[0] + RISK, *ticks, codes[2] + WHY],
        [1, "1980-01-01 00:00:00", 1, 71, "staff", "5-20%", "Yes", "Yes", "No", "", "A hunch"],
        [2, "", 0, 72, "staff", ">20%", "N/A", "N/A", "N/A", "", ""],
        [3, "1980-01-01 00:00:00", 1, 73, "fellow", "<5%", "No", "No", "Yes", "", ""],
    ]
    assert read(survey, as_csv(rows)) == EXPECTED
    assert "unfinished: 1 (row 3)" in notes(survey, as_csv(rows))
    assert read(survey, as_csv(rows), unfinished=True)[1] == {"group": "staff", "risk": ">20%"}


def test_limesurvey_with_codes(survey):
    file = "id,submitdate,role,risk,needed[SQ001],needed[SQ002],needed[SQ003],why\n"
    assert read(survey, file + "1,2024,staff,AO02,Y,Y,,A hunch\n2,2024,fellow,AO01,,,Y,\n") == EXPECTED


@pytest.mark.parametrize("header_rows", [2, 3])
@pytest.mark.parametrize(
    ("real", "preview", "done", "undone"), [(0, 1, 1, 0), ("IP Address", "Survey Preview", True, False)]
)
def test_qualtrics(survey, header_rows, real, preview, done, undone):
    header = [
        ["StartDate", "Status", "Finished", "ResponseId", "Q1", "Q2", "Q3", "Q4"],
        ["Start Date", "Response Type", "Finished", "Response ID", "Role", RISK, f"{NEEDED} - Selected Choice", WHY],
        [f'{{"ImportId":"{name}"}}' for name in "abcdefgh"],
    ]
    rows = [
        ["2024-03-01", preview, done, "R_0", "staff", ">20%", "None", "Testing"],
        ["2024-03-01", real, done, "R_1", "staff", "5-20%", "Prevalence,Sensitivity, roughly", "A hunch"],
        ["2024-03-01", real, undone, "R_2", "staff", ">20%", "", ""],
        ["2024-03-01", real, done, "R_3", "fellow", "<5%", "None", ""],
    ]
    file = as_csv(header[:header_rows] + rows)
    assert read(survey, file) == EXPECTED
    assert f"previews, tests or spam: 1 (row {header_rows + 1})" in notes(survey, file)


def test_a_wording_outweighs_the_numbering_of_qualtrics(round):
    first, second, third = (question.wording_text for question in round.quiz.questions.all())
    ids = ['{"ImportId":"QID"}'] * 3
    answers = ["<1%", ">15%", "<25%"]
    file = as_csv([["Q1", "Q2", "Q3"], [second, first, third], ids, answers])
    assert read(round, file) == [{"q1": ">15%", "q2": "<1%", "q3": "<25%"}]
    reworded = as_csv(
        [["Q1", "Q2", "Q3"], [second.replace("Now", "Next"), first.replace("is it", ""), third], ids, answers]
    )
    assert "--column A=q2" in problems(round, reworded)


def test_surveymonkey(survey):
    rows = [
        ["Respondent ID", "Role", RISK, NEEDED, "", "", "", WHY],
        ["", "Response", "Response", *FACTS, "Other (please specify)", "Open-Ended Response"],
        [101, "staff", "5-20%", *FACTS[:2], "", "", "A hunch"],
        [102, "fellow", "<5%", "", "", "None", "", ""],
    ]
    assert read(survey, as_csv(rows)) == EXPECTED


def test_redcap_with_codes(survey):
    file = "record_id,role,risk,needed___0,needed___1,needed___2,why,quiz_complete\n"
    file += "1,staff,1,1,1,0,A hunch,2\n2,fellow,0,0,0,1,,2\n3,staff,2,0,0,0,,0\n"
    assert "--read risk=from-0" in problems(survey, file)
    assert read(survey, file, ways={"risk": "from-0"}) == EXPECTED


def test_redcap_with_labels(survey):
    rows = [
        ["Record ID", "Role", RISK, *(f"{NEEDED} (choice={fact})" for fact in FACTS), WHY, "Complete?"],
        [1, "staff", "5-20%", "Checked", "Checked", "Unchecked", "A hunch", "Complete"],
        [2, "fellow", "<5%", "Unchecked", "Unchecked", "Checked", "", "Complete"],
        [3, "fellow", "<5%", "Unchecked", "Unchecked", "Unchecked", "", "Incomplete"],
    ]
    assert read(survey, as_csv(rows)) == EXPECTED


@pytest.fixture
def sample(reference, db):
    return lambda name: (reference / "response-exports" / name).read_bytes()


def test_public_qualtrics(sample):
    round = round_of(
        asking("choice", "pick", "One", "Two", "Three", wording="This is a multiple choice question."),
        asking("text", "q2"),
    )
    assert read(round, sample("qualtrics.csv")) == [{"pick": "Two", "q2": "Hello World!"}]


def test_public_redcap_checkboxes(sample):
    round = round_of(
        asking("multiple", "check_one", "one", "two", "three", "four"), asking("multiple", "check_two", *"ABCDE")
    )
    finished = [{"check_one": "one", "check_two": "A; C"}, {"check_one": "one; two; three; four"}]
    assert read(round, sample("redcap_checkboxes.csv")) == finished
    assert read(round, sample("redcap_checkboxes.csv"), unfinished=True) == [
        finished[0],
        {"check_two": "B; D"},
        finished[1],
    ]


def test_public_redcap_survey(sample):
    round = round_of(
        asking("choice", "has_diabetes", "True", "False"),
        asking("multiple", "consent", "I consent"),
        asking("choice", "sex", "Female", "Male"),
        asking("estimate", "height", settings={"unit": "cm"}),
    )
    expected = [{"has_diabetes": "True", "consent": "I consent"}, {"has_diabetes": "False"}]
    assert read(round, sample("redcap_survey.csv")) == expected
    assert "D (dob), E (email)" in notes(round, sample("redcap_survey.csv"))


def test_public_surveymonkey(sample):
    episodes = ["I The Phantom Menace", "II Attack of the Clones", "III Revenge of the Sith", "IV A New Hope"]
    films = [f"Star Wars: Episode {name}" for name in (*episodes, "V The Empire Strikes Back", "VI Return of the Jedi")]
    views = [f"{much} {side}favorably" for side in ("", "un") for much in ("Very", "Somewhat")]
    views += ["Neither favorably nor unfavorably (neutral)", "Unfamiliar (N/A)"]
    seen = "Which of the following Star Wars films have you seen? Please select all that apply."
    round = round_of(
        asking("choice", "any", "Yes", "No", wording="Have you seen any of the 6 films in the Star Wars franchise?"),
        asking("multiple", "seen", *films, wording=seen),
        asking("rating", "han", *views, wording="Han Solo"),
        asking("choice", "years", "18-29", "30-44", "45-60", "> 60"),
        invited={"Male": None, "Female": None},
    )
    rows = read(round, sample("surveymonkey.csv"))
    assert len(rows) == 30
    assert rows[0] == {"group": "Male", "any": "Yes", "seen": "; ".join(films), "han": views[0], "years": "18-29"}
    assert rows[1] == {"group": "Male", "any": "No", "years": "18-29"}
    assert rows[2]["seen"] == "; ".join(films[:3])


def test_public_probability_words(sample):
    content = sample("probability_words.csv")
    phrases = content.decode().splitlines()[0].split(",")
    keys = [f"p{number}" for number in range(len(phrases))]
    round = round_of(*(asking("estimate", key, wording=phrase) for key, phrase in zip(keys, phrases, strict=True)))
    medians = [statistics.median(float(answer[:-1]) for answer in answers_to(key, round, content)) for key in keys]
    assert medians == [95, 90, 80, 70, 70, 75, 70, 60, 50, 25, 15, 20, 26.5, 15, 2, 5, 10]
