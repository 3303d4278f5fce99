from django.contrib import admin
from django.urls import include, path

from quizzes.views.admin import registry  # noqa: F401 (registers the admin's pages)

urlpatterns = [
    path("", include("quizzes.views.urls")),
    path("admin/", admin.site.urls),
]
