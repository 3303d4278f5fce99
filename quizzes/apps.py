from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class QuizzesConfig(AppConfig):
    name = "quizzes"

    def ready(self) -> None:
        from quizzes import revisions

        revisions.watch()


class OrganiserAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "quizzes.admin_site.OrganiserSite"
