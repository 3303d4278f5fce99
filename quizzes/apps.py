from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class QuizzesConfig(AppConfig):
    name = "quizzes"


class OrganiserAdminConfig(admin_apps.SimpleAdminConfig):
    """The admin's pages are registered when the URLs load, so commands that need no URL do not wait for them."""

    default = False
    default_site = "quizzes.views.admin.site.OrganiserSite"
