from typing import Any

from django.db import migrations, models


def mark_mergers(apps: Any, schema_editor: Any) -> None:
    """A group that an import added for rows such as “staff + fellow” was known only by its label."""
    database = schema_editor.connection.alias
    for batch in apps.get_model("quizzes", "ResponseImport").objects.using(database):
        groups = apps.get_model("quizzes", "Group").objects.using(database).filter(round=batch.round_id)
        ids = {"no group given": None, **dict(groups.values_list("label", "pk"))}
        for group in groups.filter(pk__in=batch.added_groups, label__contains=" + "):
            if set(parts := group.label.split(" + ")) <= set(ids):
                groups.filter(pk=group.pk).update(is_merger=True, shown_with=[ids[part] for part in parts])


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0003_receipt"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="is_merger",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="group",
            name="shown_with",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="response",
            name="release",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Unprotected"), (1, "Released"), (2, "Waiting"), (3, "Withdrawn")], db_default=0, default=0
            ),
        ),
        migrations.AddIndex(
            model_name="response",
            index=models.Index(
                condition=models.Q(("release__gt", 1)), fields=["round", "release"], name="pending_responses"
            ),
        ),
        migrations.RunPython(mark_mergers, migrations.RunPython.noop),
    ]
