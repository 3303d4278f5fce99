import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from quizzes.authoring import history
from quizzes.authoring.draft import draft_of
from quizzes.authoring.editing import delete_question, duplicate_question, save_question
from quizzes.authoring.existing_answers import NeedsCopy
from quizzes.authoring.primary import ExpectedNumbers
from quizzes.authoring.quizzes import change_quiz, copy_quiz, create_quiz
from quizzes.authoring.randomising import Arm, Design, change_design
from quizzes.errors import Refused
from quizzes.models import Allocation, Image, Quiz
from quizzes.quizfiles.formats import write_quiz
from tests.quizzes.quizfiles.support import contents, picture, read, through
from tests.support import hidden_fields
from tests.trial import FRAMING, Visitor, trial_round


@pytest.fixture
def trial(owner):
    return trial_round(owner)


def vary(client, question, **changes):
    path = reverse("question-versions", args=[question.pk])
    typed = {"arm1-asked": "on", "arm1-wording": "Saved?", "arm2-asked": "on", "arm2-wording": "Lost?"}
    posted = typed | {name.replace("arm2_", "arm2-"): value for name, value in changes.items()}
    return client.post(path, hidden_fields(client.get(path)) | posted)


def test_an_image_for_one_arm_survives_an_error_a_file_and_a_copy(owner, owner_client, trial):
    question = trial.quiz.questions.first()
    refused = vary(owner_client, question, arm2_image=SimpleUploadedFile("a.png", picture()))
    assert "Say what the image shows" in refused.text
    vary(owner_client, question, arm2_kept_image=hidden_fields(refused)["arm2-kept_image"], arm2_image_alt="A curve")
    digest = Image.objects.get().digest

    assert contents(through("yaml", draft_of(trial.quiz))) == contents(draft_of(trial.quiz))
    copied = copy_quiz(quiz=trial.quiz, by=owner).questions.first()
    delete_question(question=question, by=owner)
    assert [copied.as_put(arm).image_id for arm in ("gain", "loss")] == [None, digest]
    assert Image.objects.exists()
    delete_question(question=copied, by=owner)
    assert not Image.objects.exists()
    assert any("In arm “loss”" in entry.change_message for entry in history.entries(trial.quiz))


def test_odd_arm_names_cases_and_shuffling_round_trip(db):
    text = FRAMING.replace("gain", '"no: 1"').replace("loss", '"yes"').replace(', "yes": Think of the dead.', "")
    draft = read(text.replace("primary:", "shuffle: true\n    primary:") + "shuffle: true\n", "trial.yaml")

    assert contents(through("yaml", draft)) == contents(draft)
    assert create_quiz(draft=draft).introduction_in("yes") == ""


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("format: 2", "format: 1", "“arms” belongs to format 2"),
        ("[gain, loss]", "[gain]", "Give 2 to 4 arms"),
        ("[gain, loss]", "[gain, loss, Gain]", "given twice"),
        ("[gain, loss]", "[gain, loss, NA]", "stands for a blank"),
        ("[gain, loss]", "[gain, loss, third]", "“third” has no wording"),
        ('loss: "400', 'lost: "400', "“lost” is not known here"),
        ('"400 will die. Which?"', '""', "In arm “loss”: Wording"),
        ("only_in: [loss]", "only_in: [lost]", "no arm called “lost”"),
        ("only_in: [loss]", "only_in: []", "At least one arm"),
        ("only_in: [loss]", "primary: true", "cannot be the primary question"),
        ("type: estimate", "type: estimate\n    primary: true", "only one primary"),
        ("type: choice", "type: rating\n    shuffle: true", "cannot be shuffled"),
        ("key: why", "key: arm", "names a column"),
        ("40%", "60%", "must differ"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(old, new, fault):
    with pytest.raises(Refused, match=fault):
        read(FRAMING.replace(old, new), "trial.yaml")


@pytest.mark.parametrize("format", ["gift", "moodle"])
def test_a_question_bank_says_that_it_leaves_out_the_arms(trial, format):
    assert any("Arms" in each and "gain" in each for each in write_quiz(trial.quiz, format).left_out)


def test_renamed_arms_keep_their_versions_and_none_is_dropped_unasked(owner, trial):
    Visitor(trial)
    change_design(quiz=trial.quiz, design=Design(arms=[Arm("live", was="gain"), Arm("die", was="loss")]), by=owner)
    first, second, _third = trial.quiz.questions.all()

    assert (first.as_put("die").wording, second.only_in) == ("400 will die. Which?", ["die"])
    assert not Allocation.objects.exists()
    with pytest.raises(Refused, match="Only the arm “die” has its version of q1"):
        change_design(quiz=trial.quiz, design=Design(), by=owner)


def test_once_someone_has_answered_the_trial_changes_only_in_a_copy(owner, owner_client, trial):
    Visitor(trial).send()
    quiz, (first, second, third) = trial.quiz, trial.quiz.questions.all()
    first.wording, second.only_in, third.wording = "Another frame?", [], "A typo mended?"

    for question in (first, second):
        with pytest.raises(NeedsCopy):
            save_question(question=question, by=owner)
    with pytest.raises(NeedsCopy):
        change_quiz(quiz=quiz, fields={"introduction": "Another case."}, editors=[], by=owner)
    with pytest.raises(NeedsCopy):
        change_design(quiz=quiz, design=Design(arms=[Arm(arm, was=arm) for arm in quiz.arms], primary="risk"), by=owner)
    save_question(question=third, by=owner)
    assert not duplicate_question(question=first, by=owner).primary
    assert "Continue in a copy" in vary(owner_client, first).text
    vary(owner_client, first, in_copy="")

    assert quiz.questions.get(primary=True).wording == "200 will be saved. Which?"
    assert Quiz.objects.exclude(pk=quiz.pk).get().questions.first().as_put("loss").wording == "Lost?"


def test_half_a_standard_deviation_needs_the_t_tests_64_and_a_twentieth_more():
    assert ExpectedNumbers(difference=5, sd=10).per_arm(2) == 67
