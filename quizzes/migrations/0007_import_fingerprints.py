from typing import Any

from django.db import migrations, models


def mark_simulated(apps: Any, schema_editor: Any) -> None:
    """It is not known which import made a round simulated, so its label stays until all of them are undone."""
    imports = apps.get_model("quizzes", "ResponseImport").objects.using(schema_editor.connection.alias)
    imports.filter(round__simulated=True).update(simulated=True)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0006_upkeep")]

    operations = [
        migrations.AddField("responseimport", "fingerprints", models.JSONField(default=dict)),
        migrations.AddField("responseimport", "salt", models.CharField(blank=True, max_length=32)),
        migrations.AddField("responseimport", "simulated", models.BooleanField(default=False)),
        migrations.AddField("responseimport", "undoing", models.BooleanField(default=False)),
        migrations.RunPython(mark_simulated, migrations.RunPython.noop),
    ]
