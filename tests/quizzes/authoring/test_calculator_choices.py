from quizzes.authoring.question_editor import Editor
from quizzes.authoring.quizzes import create_quiz
from quizzes.quizfiles import quizfile, quizfile_writer


def test_replication_starts_in_the_direction_seen(mviv):
    editor = Editor(mviv, None, {"type": "band", "calculator": "trial_replication"})
    assert editor.choice.output == "same_direction_significant"


def test_two_hundred_trials_of_a_good_event_survive_the_file_and_the_editor(owner):
    trials = ", ".join(f"{{events_a: {at}, n_a: 300, events_b: 90, n_b: 300}}" for at in range(200))
    draft = quizfile.read(
        "format: 1\nslug: many\ntitle: Many trials\nquestions:\n"
        "  - {key: q1, type: estimate, wording: How much, calculator: trial_update, output: i_squared,\n"
        f"     parameters: {{event_is: good, trials: [{trials}]}}}}\n"
    )
    written = quizfile_writer.write(draft)
    quiz = create_quiz(draft=quizfile.read(written.content.decode()), owner=owner)
    question = quiz.questions.get()
    form = Editor(quiz, question).parameters
    assert form.is_valid()
    assert form.values == question.parameters
    assert (len(form.values["trials"]), form.values["event_is"]) == (200, "good")
