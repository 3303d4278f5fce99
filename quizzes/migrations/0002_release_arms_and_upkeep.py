import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Allocation",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("arm", models.CharField(max_length=30)),
            ],
        ),
        migrations.CreateModel(
            name="ConsentWording",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("text", models.TextField()),
                ("accepted", models.PositiveIntegerField()),
            ],
            options={
                "ordering": ["-accepted", "text"],
            },
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question_id", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="MailTurn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("location", models.TextField(blank=True)),
                ("messages", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Stratum",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group_key", models.BigIntegerField()),
                ("allocated", models.JSONField(default=dict)),
                ("block_ends_at", models.PositiveIntegerField(default=0)),
                ("reopened", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                ("id", models.BigAutoField(primary_key=True, serialize=False)),
                ("name_key", models.CharField(blank=True, max_length=24)),
            ],
        ),
        migrations.RenameField(
            model_name="round",
            old_name="tally",
            new_name="running_counts",
        ),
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
            model_name="question",
            name="computed_by",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="question",
            name="expected",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="question",
            name="label",
            field=models.CharField(blank=True, max_length=60, verbose_name="short label"),
        ),
        migrations.AddField(
            model_name="question",
            name="late_options",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="question",
            name="only_in",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="question",
            name="primary",
            field=models.BooleanField(default=False, verbose_name="primary question"),
        ),
        migrations.AddField(
            model_name="question",
            name="shuffle",
            field=models.BooleanField(default=False, verbose_name="shuffle the options"),
        ),
        migrations.AddField(
            model_name="question",
            name="variants",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="quiz",
            name="arm_introductions",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="quiz",
            name="arms",
            field=models.JSONField(blank=True, default=list, verbose_name="arms"),
        ),
        migrations.AddField(
            model_name="quiz",
            name="shuffle",
            field=models.BooleanField(default=False, verbose_name="shuffle the questions"),
        ),
        migrations.AddField(
            model_name="response",
            name="arm",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
        ),
        migrations.AddField(
            model_name="response",
            name="consent_key",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="response",
            name="release",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Unprotected"), (1, "Released"), (2, "Waiting"), (3, "Withdrawn")], db_default=0, default=0
            ),
        ),
        migrations.AddField(
            model_name="response",
            name="seed",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="responseimport",
            name="fingerprints",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="responseimport",
            name="salt",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="responseimport",
            name="simulated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="responseimport",
            name="undoing",
            field=models.BooleanField(default=False),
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
        migrations.AddIndex(
            model_name="response",
            index=models.Index(
                condition=models.Q(("release__gt", 1)), fields=["round", "release"], name="pending_responses"
            ),
        ),
        migrations.AddField(
            model_name="allocation",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="allocations",
                to="quizzes.round",
            ),
        ),
        migrations.AddField(
            model_name="consentwording",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="consent_wordings", to="quizzes.round"
            ),
        ),
        migrations.AddField(
            model_name="erasure",
            name="quiz",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="erasures", to="quizzes.quiz"
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="quiz",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="quizzes.quiz"
            ),
        ),
        migrations.AddField(
            model_name="stratum",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="strata", to="quizzes.round"
            ),
        ),
        migrations.AddField(
            model_name="withdrawal",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="withdrawals", to="quizzes.round"
            ),
        ),
        migrations.AddConstraint(
            model_name="stratum",
            constraint=models.UniqueConstraint(fields=("round", "group_key"), name="one_stratum_per_group"),
        ),
    ]
