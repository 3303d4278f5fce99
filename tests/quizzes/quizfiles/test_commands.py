import pytest
from django.core.management import CommandError, call_command

from quizzes.models import Quiz
from quizzes.quizfiles.formats import FORMATS

pytestmark = pytest.mark.django_db


def test_import_prints_only_the_slug_and_names_losses_on_standard_error(tmp_path, owner, capsys):
    (file := tmp_path / "Valves.txt").write_text("Sure?{T}\n\nMatch.{=a->b =c->d}")
    call_command("import_quiz", str(file), owner="owner")
    assert capsys.readouterr() == ("valves\n", "Left out. Questions of the kind “matching”: “Match.” (line 3).\n")
    assert Quiz.objects.get().owner == owner


def test_an_exported_quiz_imports_as_a_new_one(tmp_path, capsys):
    call_command("import_quiz", "mviv")
    call_command("export_quiz", "mviv", output=tmp_path / "a.yaml")
    call_command("import_quiz", str(tmp_path / "a.yaml"))
    assert capsys.readouterr() == ("mviv\nmviv-2\n", "")
    call_command("export_quiz", "mviv-2")
    assert capsys.readouterr().out == (tmp_path / "a.yaml").read_text().replace("slug: mviv", "slug: mviv-2")


def test_the_format_is_given_or_follows_the_extension(mviv, tmp_path, capsys):
    call_command("export_quiz", "mviv", output=tmp_path / "a.xml")
    call_command("export_quiz", "mviv", format="gift")
    printed = capsys.readouterr()
    assert ((tmp_path / "a.xml").read_text()[:5], printed.out[:9]) == ("<?xml", "$CATEGORY")
    assert "Left out. Pairs: q1 → q2.\n" in printed.err


@pytest.mark.parametrize("name", ["a.txt", "a.gift"])
def test_gift_is_a_text_file_that_imports_again(mviv, tmp_path, name):
    call_command("export_quiz", "mviv", output=tmp_path / name)
    call_command("import_quiz", str(tmp_path / name))
    assert ((tmp_path / name).read_text()[:9], FORMATS["gift"].extension) == ("$CATEGORY", "txt")
    assert Quiz.objects.get(slug="no-deaths-in-50-patients").questions.count() == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "neither a file nor in the library, which has: .*mviv"),
        (["mviv", "--owner", "nobody"], "no organiser called “nobody”"),
        (["bad.gift"], r"holds no question .*line 1"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.gift").write_text("Open?{T")
    with pytest.raises(CommandError, match=message):
        call_command("import_quiz", *arguments)
    assert not Quiz.objects.exists()
