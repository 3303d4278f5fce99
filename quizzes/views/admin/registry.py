"""The admin, where organisers write quizzes."""

from django.contrib import admin
from django.contrib.auth import admin as stock  # noqa: F401 (registers the two admins that are replaced below)
from django.contrib.auth.models import Group, User

from quizzes.models import Question, Quiz
from quizzes.views.admin.organisers import OrganiserAdmin
from quizzes.views.admin.question import QuestionAdmin
from quizzes.views.admin.quiz import QuizAdmin

admin.site.unregister([Group, User])
admin.site.register(User, OrganiserAdmin)
admin.site.register(Quiz, QuizAdmin)
admin.site.register(Question, QuestionAdmin)
