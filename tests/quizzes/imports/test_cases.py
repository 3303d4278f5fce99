"""Small made-up exports of real tools, in `cases`, imported by the command and by the page."""

import io
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from quizzes.models import Quiz
from quizzes.rounds.actions import open_round
from tests.quizzes.imports.support import as_filled_in, bag, run, stored

CASES = Path(__file__).with_name("cases")
A, H, S = "Adrenaline", "Hydrocortisone", "Salbutamol"


def each(**answers):
    rows = zip(*answers.values(), strict=True)
    return bag({key: answer for key, answer in zip(answers, row, strict=True) if answer} for row in rows)


def days(*numbers):
    return each(days=[str(number) for number in numbers])


THREE = each(drug=[A, H, S], days=["3", "5", "7"])
SKIP = ("--repeats skip", {"repeats": "skip"})
# A case's files; what is stored; and the options, and the page's fields, that the last file needs.
EXPECTED = {
    "redcap-complete-headings/responses.csv": (each(drug=[A, H, S, S]),),
    "redcap-complete-silent/responses.csv": (each(q1=[A, H, S, S], q2=["", "3", "5", "7"]),),
    "retired-column/responses.csv": (THREE,),
    "retired-column/identical.csv": (THREE,),
    "redcap-repeating/responses.csv": (THREE, "--same-person first", {"same_person": "first"}),
    "redcap-events/responses.csv": (each(drug=[S, H, A]), "--event before", {"event": "before"}),
    "redcap-yes-no-unknown/responses.csv": (
        each(allergy=["Yes"] * 3 + ["No"] * 2 + ["Unknown"]),
        "--read allergy=yes-no-other",
        {"way-allergy": "yes-no-other"},
    ),
    "qualtrics-german/responses.csv": (each(drug=[A, A, H]),),
    "second-download-overlap/first.csv second.csv": (days(3, 5, 7, 10, 14), *SKIP),
    "second-download-same-answers/first.csv second.csv": (days(3, 5, 7, 5, 14), *SKIP),
    "second-download-edited/first.csv second.csv": (days(3, 5, 10, 14), *SKIP),
    "ticks-joined-letters/responses.csv": (each(signs=["Fever; Confusion; Hypotension", "Rash; Fever", "Confusion"]),),
    "numbered-labels/responses.csv": (each(safe=["Disagree", "Neutral", "Agree"]),),
    "surveymonkey-other/responses.csv": (each(signs=["Fever", "Confusion; Other", "Other"]),),
    "item-headings/responses.csv": (each(item1=["3", "5", "7"], item2=["2", "4", "6"]),),
    "long-exponent/responses.csv": (each(pressure=["100 mmHg", "90 mmHg", "85 mmHg"]),),
    "limesurvey-code-and-text/responses.csv": (days(3, 5, 7),),
    "limesurvey-unfinished/responses.csv": (days(3, 5, 7),),
    "limesurvey-ticks/responses.csv": (each(q1=["Rash", "Fever; Confusion", "Fever"]),),
    "limesurvey-array/responses.csv": (
        each(q1=["Agree", "Agree", "Neutral"], q2=["Disagree", "Neutral", "Disagree"]),
        "--column B=q1 --column C=q2",
        {},
    ),
    "forms-second-name/responses.csv": (each(drug=[A, H, S]),),
    "forms-zip/responses.csv.zip": (each(drug=[A, H, S]),),
}


def by_command(client, path, options="", fields=None):
    if options:
        with pytest.raises(CommandError) as refusal:
            run("case", path)
        assert all(option.strip() in str(refusal.value) for option in re.findall(r"--[^=\s]+ \S+", options))
    run("case", path, *options.split())


def by_page(client, path, options="", fields=None):
    address = "/admin/rounds/case/import/"
    page = client.post(address, {"file": SimpleUploadedFile(path.name, path.read_bytes())})
    if fields:
        assert 'name="confirm"' not in page.text
        assert all(f'name="{name}"' in page.text and f'value="{value}"' in page.text for name, value in fields.items())
        page = client.post(address, as_filled_in(page) | fields)
    client.post(address, as_filled_in(page) | {"confirm": re.search(r'name="confirm" value="(\w+)"', page.text)[1]})


@pytest.mark.parametrize("bring_in", [by_command, by_page])
@pytest.mark.parametrize("case", EXPECTED)
def test_case(admin_client, case, bring_in):
    slug, files = case.split("/")
    *earlier, last = (CASES / slug / name for name in files.split())
    expected, *settling = EXPECTED[case]
    call_command("import_quiz", str(CASES / slug / "quiz.yaml"), stdout=io.StringIO())
    round = open_round(quiz=Quiz.objects.get(), slug="case", named=slug == "forms-second-name")
    for path in earlier:
        bring_in(admin_client, path)
    bring_in(admin_client, last, *settling)
    assert stored(round) == expected
    if round.named:
        assert sorted(round.responses.values_list("name", flat=True)) == ["Person 1", "Person 2", "Person 3"]
