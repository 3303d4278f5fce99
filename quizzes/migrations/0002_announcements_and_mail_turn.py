from typing import Any

import django.core.validators
import django.utils.timezone
from django.db import migrations, models


def describe_existing_rounds(apps: Any, schema_editor: Any) -> None:
    """Nothing recorded whether a round's links had gone out, so each is taken as announced."""
    rounds = apps.get_model("quizzes", "Round").objects.using(schema_editor.connection.alias)
    rounds.update(announced=True)
    for pk, size in list(
        rounds.annotate(size=models.Count("invitations")).filter(size__gt=0).values_list("pk", "size")
    ):
        rounds.filter(pk=pk).update(roster_size=size)


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailTurn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="invitation",
            name="first_email",
            field=models.EmailField(blank=True, max_length=254),
        ),
        migrations.AddField(
            model_name="invitation",
            name="mail_deferrals",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="invitation",
            name="mail_retry_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="announced",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="being_deleted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="round",
            name="roster_size",
            field=models.PositiveIntegerField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="round",
            name="minimum_group",
            field=models.PositiveSmallIntegerField(
                default=3,
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)],
                verbose_name="minimum group size",
            ),
        ),
        migrations.RunPython(describe_existing_rounds, migrations.RunPython.noop),
    ]
