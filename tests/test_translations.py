import gettext
import io
import re
import runpy
from pathlib import Path

import pytest
from babel.messages import mofile, pofile
from django.conf import settings

from analytics.calculators import NAMES, calculator
from analytics.language import speaking
from analytics.parameters import placeholders
from quizzes import library
from quizzes.language import in_language
from quizzes.models import Invitation
from quizzes.roster.letters import letter_to
from quizzes.rounds.actions import open_round
from tests.french import english_in, french_mviv

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "translations"))
PLACEHOLDER = re.compile(r"\{[^}]*\}|%\(\w+\)[a-z]|%%|%[sd]")


@pytest.fixture(scope="module")
def catalogues():
    return dict(SCRIPT["catalogues"]())


def test_each_offered_language_has_both_catalogues_and_they_say_who_made_them(catalogues):
    offered = [code for code, _name in settings.LANGUAGES if code != "en"]
    assert sorted((path.parents[1].name, path.stem) for path in catalogues) == [
        (code, domain) for code in sorted(offered) for domain in ("analytics", "django")
    ]
    assert all("Model-translated" in each.header_comment for each in catalogues.values() if str(each.locale) == "fr")


def test_every_string_that_a_respondent_may_read_is_translated(catalogues):
    missing = [message.id for catalogue in catalogues.values() for message in SCRIPT["untranslated"](catalogue)]
    assert missing == [], "Run scripts/translations, and fill in what it lists."


def test_strings_are_found_in_templates_and_f_strings_but_not_in_messages_for_authors():
    found = SCRIPT["strings_in"](["quizzes/types/choice.py", "quizzes/types/band.py", "templates/respond/result.html"])
    assert all(text in found for text in ("or", "%(truth)s, in the band %(band)s", "Question %(number)s"))
    assert not any("Widen one" in message.id or message.id == "Single choice" for message in found)
    assert found["or"] in SCRIPT["untranslated"](found)


def test_translations_keep_their_placeholders(catalogues):
    def names(text):
        return set(PLACEHOLDER.findall(text))

    for message in (message for catalogue in catalogues.values() for message in catalogue if message.id):
        if message.pluralizable and all(message.string):
            assert names(message.id[0]) <= names(message.string[0]) <= names("".join(message.id)), message.id
            assert all(names(form) == names(message.id[1]) for form in message.string[1:]), message.id
        elif not message.pluralizable and message.string:
            assert names(message.string) == names(message.id), message.id


def test_the_compiled_catalogues_are_not_stale(catalogues):
    for path in catalogues:
        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
        fresh, kept = (
            gettext.GNUTranslations(io.BytesIO(content))._catalog | {"": "the header may differ"}
            for content in (compiled.getvalue(), path.with_suffix(".mo").read_bytes())
        )
        assert kept == fresh, "Run scripts/translations."


@pytest.mark.parametrize("name", NAMES)
def test_a_calculator_teaches_in_french(name):
    with speaking("fr"):
        result = calculator(name).compute(calculator(name).example)
        texts = [*placeholders(result.parameters).values()]
        for lesson in map(result.lesson, result.outputs):
            texts += [*lesson.steps, *lesson.assumptions, *(other.label for other in lesson.alternatives)]
            texts += [text for route in lesson.wrong_routes for text in (route.name, route.clause, route.correction)]
            for chart in lesson.charts:
                texts += [chart.caption, chart.alt, *chart.table.header, *map(" ".join, chart.table.rows)]
    assert english_in("\n".join(texts).replace("A to Z", "")) == []


def test_the_french_mviv_is_the_same_quiz():
    def substance(draft):
        return draft.pairs, [
            (
                question.key,
                question.output,
                question.truth.value,
                [*question.behaviour.bands.values()],
                question.behaviour.key_span,
            )
            for question in draft.questions
        ]

    french = library.read("mviv-fr")
    assert substance(french) == substance(library.read("mviv"))
    with in_language("fr"):
        assert french.questions[0].behaviour.key_text == "13\xa0%, dans la tranche 10 à 14,9\xa0%"
    assert "traduite par un modèle" in french.quiz.source


def test_the_poster_and_the_emails_are_in_french_and_the_round_page_is_not(owner, owner_client):
    round = open_round(quiz=french_mviv(owner), slug="salle")
    round.closes_at = round.opens_at.replace(year=2999, month=8, day=15)
    for sent, subject in enumerate(("Invitation", "Rappel")):
        letter = letter_to(Invitation(round=round, name="Personne 1", email="one@example.org", mails_sent=sent))
        assert letter.subject == f"{subject}\xa0: Aucun décès chez 50 patients"
        assert "jeudi 15 août 2999" in letter.body
        assert english_in(letter.body) == []

    assert "Scannez le code" in owner_client.get("/admin/rounds/salle/poster/").text
    assert '<html lang="en">' in owner_client.get("/admin/rounds/salle/").text


def test_a_dead_link_is_explained_in_each_language(client, db):
    page = client.get("/r/unknown/").text
    assert re.findall("<h[12]>(.*?)</h", page) == ["Page not found", "Page introuvable"]
