from typing import Any

from django.db import migrations, models


def describe_existing_rounds(apps: Any, schema_editor: Any) -> None:
    """Take each round as announced, since nothing recorded whether its links had gone out, and count its roster."""
    rounds = apps.get_model("quizzes", "Round").objects.using(schema_editor.connection.alias)
    rounds.update(announced=True)
    for pk, size in list(
        rounds.annotate(size=models.Count("invitations")).filter(size__gt=0).values_list("pk", "size")
    ):
        rounds.filter(pk=pk).update(roster_size=size)


def mark_mergers(apps: Any, schema_editor: Any) -> None:
    """Mark the groups that imports added for rows such as “staff + fellow”, which only their labels showed."""
    database = schema_editor.connection.alias
    for batch in apps.get_model("quizzes", "ResponseImport").objects.using(database):
        groups = apps.get_model("quizzes", "Group").objects.using(database).filter(round=batch.round_id)
        ids = {"no group given": None, **dict(groups.values_list("label", "pk"))}
        for group in groups.filter(pk__in=batch.added_groups, label__contains=" + "):
            if set(parts := group.label.split(" + ")) <= set(ids):
                groups.filter(pk=group.pk).update(is_merger=True, shown_with=[ids[part] for part in parts])


def mark_simulated(apps: Any, schema_editor: Any) -> None:
    """Mark every import of a simulated round, since it is not known which of them made it so."""
    imports = apps.get_model("quizzes", "ResponseImport").objects.using(schema_editor.connection.alias)
    imports.filter(round__simulated=True).update(simulated=True)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_release_arms_and_upkeep")]

    operations = [
        migrations.RunPython(describe_existing_rounds, migrations.RunPython.noop),
        migrations.RunPython(mark_mergers, migrations.RunPython.noop),
        migrations.RunPython(mark_simulated, migrations.RunPython.noop),
    ]
