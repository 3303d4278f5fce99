from django import template

from quizzes.models import Question

register = template.Library()


@register.filter
def differing_versions(question: Question, arms: list[str]) -> list[tuple[str, Question]]:
    """List each arm that is asked a question, with its version, or nothing if every arm is asked the same."""
    return list(question.differing_versions(arms).items())
