import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.types import TYPES
from tests.browser.support import answer_mviv, check_page
from tests.french import english_in, french_mviv
from tests.support import make_question, make_quiz

OPTIONS = [{"label": "Prévalence", "correct": True}, {"label": "Spécificité", "correct": True}, {"label": "Effectif"}]
FIELDS = {
    "band": {"options": [{"label": "<\xa05,5\xa0%"}, {"label": "≥\xa05,5\xa0%"}], "ask_confidence": True},
    "estimate": {"settings": {"key": 1234.5, "unit": "mg"}},
    "choice": {"options": OPTIONS, "optional": True},
    "multiple": {"options": OPTIONS},
    "ranking": {"options": [{"label": "Repos"}, {"label": "Glace"}]},
    "rating": {"options": [{"label": "Jamais"}, {"label": "Souvent"}]},
}


def check_french(page, name):
    """Folded text, the words that describe figures and those drawn in them count too."""
    check_page(page, name)
    assert page.locator("html").get_attribute("lang") == "fr"
    texts = [page.locator("body").text_content()]
    for image in page.locator("img").all():
        drawn = page.request.get(urljoin(page.url, image.get_attribute("src"))).text()
        texts += [image.get_attribute("alt"), *re.findall("<!-- (.*?) -->", drawn)]
    assert english_in("\n".join(texts)) == []


def send(page):
    page.get_by_role("button", name="Envoyer mes réponses").click()


def test_the_french_mviv_is_french_from_the_form_to_withdrawal(phone, owner):
    round = open_round(quiz=french_mviv(owner), slug="salle")
    simulate(round=round, people={"médecin titulaire": 15})
    phone.goto(round.link)
    answer_mviv(phone, "médecin titulaire", ("1 à 4,9 %", "< 1 %", "< 25 %"))
    check_french(phone, "fr-quiz")
    send(phone)

    for text in ("Votre score : 0 sur 3.", "13 %, dans la tranche 10 à 14,9 %", "notions de base (en anglais)"):
        expect(phone.locator("main")).to_contain_text(text)
    check_french(phone, "fr-feedback")
    phone.get_by_role("link", name="Retirer mes réponses").click()
    phone.get_by_role("button", name="Retirer mes réponses").click()
    expect(phone.locator("main")).to_contain_text("retirées et supprimées")
    check_french(phone, "fr-withdrawn")


def test_a_french_quiz_of_every_type_reads_and_writes_french_numbers(phone, owner):
    questions = [make_question(name, name, wording="Énoncé", **FIELDS.get(name, {})) for name in TYPES]
    round = open_round(
        quiz=make_quiz(*questions, owner=owner, language="fr", title="Essai"), slug="types", minimum_group=1
    )
    simulate(round=round, people={None: 1200})
    phone.goto(round.link)
    for field, typed in zip(phone.locator("input.number").all(), ("1 200,5", "20", "12,5", "5"), strict=True):
        field.fill(typed)
    expect(phone.locator("output").first).to_have_text("Valeur lue : 1 200,5 mg")
    phone.evaluate("document.forms.answers.noValidate = true")
    send(phone)
    expect(phone.get_by_role("alert")).to_contain_text("La valeur basse doit être inférieure")
    check_french(phone, "fr-problems")

    phone.get_by_label("Valeur basse").fill("2,5")
    phone.get_by_label("Valeur haute").fill("1 sur 5")
    for group in phone.locator("fieldset:has(.choice input)").all():
        group.locator("input").first.check()
    for label, rank in (("Repos", "2"), ("Glace", "1")):
        phone.get_by_label(label).select_option(rank)
    phone.locator("textarea").fill("Rien à ajouter")
    send(phone)

    for text in ("12,5 % (de 2,5 % à 20 %)", "1 234,5 mg", "sur 1 201"):
        expect(phone.locator("main")).to_contain_text(text)
    check_french(phone, "fr-every-type")
