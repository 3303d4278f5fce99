"""Creating quizzes."""

from typing import Any

from django.db import models, transaction
from django.utils.text import slugify

from quizzes.files.draft import Draft
from quizzes.models import Image, Pair, Question, Quiz


@transaction.atomic
def create_quiz(*, draft: Draft, owner: Any = None) -> Quiz:
    """Save a draft as a new quiz. If its slug is taken, a number is added."""
    quiz = draft.quiz
    quiz.slug, quiz.owner = free_slug(Quiz, quiz.slug or quiz.title, "quiz"), owner
    quiz.save()
    Image.objects.bulk_create([question.image for question in draft.questions if question.image], ignore_conflicts=True)
    for position, question in enumerate(draft.questions, 1):
        question.quiz, question.position = quiz, position
    saved = {question.key: question for question in Question.objects.bulk_create(draft.questions)}
    Pair.objects.bulk_create(Pair(quiz=quiz, first=saved[first], second=saved[second]) for first, second in draft.pairs)
    return quiz


def free_slug(model: type[models.Model], wanted: str, fallback: str) -> str:
    stem = slugify(wanted)[:50].strip("-") or fallback
    taken = set(model._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))) if slug not in taken)
