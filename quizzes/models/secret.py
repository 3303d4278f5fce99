from django.db import models


class Secret(models.Model):
    """The site's signing key, where several servers share a database and so cannot keep it in a file."""

    value = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "secret"
