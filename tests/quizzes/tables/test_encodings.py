"""A file that is not Unicode gives the right text, or a question."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from quizzes.models import Round
from quizzes.roster.actions import people_of
from tests.quizzes.imports.support import WARD, WARD_READ, answers_to, asking, problems, read, round_of
from tests.quizzes.imports.test_page import confirmation
from tests.support import hidden_fields

WRITTEN = [
    ("windows-1252", "Año sûr"),
    ("mac-roman", "Très sûre"),
    ("windows-1250", "Lékař łóżko"),
    ("windows-1251", "Не знаю"),
]


@pytest.mark.parametrize(("encoding", "text"), WRITTEN)
def test_text_that_is_kept_is_asked_about(db, encoding, text):
    round, content = round_of(asking("text", "why")), f"id,why\n1,{text}\n".encode(encoding)
    assert "not saved as UTF-8" in problems(round, content)
    assert f"{encoding} ({text})" in problems(round, content)
    assert answers_to("why", round, content, encoding=encoding) == [text]
    assert answers_to("why", round, f"id,why\n1,{text}\n", encoding=encoding) == [text]


def test_labels_that_match_need_no_question_and_others_name_the_cause(round):
    dashed = WARD.replace("-", "–")
    assert read(round, dashed.encode("cp1252")) == WARD_READ
    assert "not saved as UTF-8" in problems(round, dashed.encode("mac-roman"))
    assert read(round, dashed.encode("mac-roman"), encoding="mac-roman") == WARD_READ


def test_the_import_page_offers_each_spelling(round, owner_client):
    page, chosen = "/admin/rounds/ward/import/", {"encoding": "windows-1250", "add_groups": "on"}
    file = SimpleUploadedFile("ward.csv", WARD.replace("fellow", "lékař").encode("cp1250"))
    preview = owner_client.post(page, {"file": file})
    assert "lékař (Central European)" in preview.text
    owner_client.post(page, confirmation(owner_client.post(page, hidden_fields(preview) | chosen)) | chosen)
    assert round.responses.filter(group__label="lékař").count() == 1


@pytest.mark.parametrize(("encoding", "name"), WRITTEN)
def test_a_roster_is_asked_about_on_its_page_and_by_the_command(round, owner_client, tmp_path, encoding, name):
    (file := tmp_path / "list.csv").write_text(f"name,email\n{name},a@example.org\n", encoding)
    page = "/admin/rounds/ward/people/add/"
    preview = owner_client.post(page, {"file": SimpleUploadedFile(file.name, file.read_bytes())})
    assert f'"{encoding}">{name} (' in preview.text
    owner_client.post(page, hidden_fields(preview) | {"confirm": "none", "encoding": encoding})

    with pytest.raises(CommandError, match=f"not saved as UTF-8.*{name}"):
        call_command("open_round", "mviv", "other", "--roster", file)
    call_command("open_round", "mviv", "other", "--roster", file, "--encoding", encoding)
    assert [person.name for each in Round.objects.all() for person in people_of(each)] == [name, name]


def test_two_files_joined_end_to_end_are_one_table(round):
    assert read(round, WARD.encode("utf-8-sig") * 2)[:3] == WARD_READ
