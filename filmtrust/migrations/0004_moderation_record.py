from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

ACTIONS = [
    "remove_review", "remove_comment", "dismiss", "suspend", "restore", "set_role", "reset_link",
    "recover", "merge",
]  # fmt: skip


def choices(values: list[str]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ").title()) for value in values]


def reference(to: str, on_delete: Any) -> Any:
    return models.ForeignKey(to, on_delete, null=True, related_name="+")


def describe_reports(apps: Any, schema_editor: Any) -> None:
    """The words as they stand are the nearest thing to what was reported."""
    model = apps.get_model("filmtrust", "Report")
    for report in model.objects.using(schema_editor.connection.alias):
        kinds = ("review", "comment", "member", "film")
        report.kind = next(kind for kind in kinds if getattr(report, f"{kind}_id"))
        if post := report.review or report.comment:
            report.member_id, report.text = post.member_id, post.text
        elif report.member:
            report.text = report.member.bio
        report.save()
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints([model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [
        ("filmtrust", "0003_find_private_films"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint("report", "report_has_one_subject"),
        migrations.AddField(
            "report",
            "kind",
            models.CharField(
                choices=choices(["review", "comment", "member", "film"]), default="", max_length=7
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "report",
            "text",
            models.TextField(blank=True, default="", help_text="As it was when reported."),
            preserve_default=False,
        ),
        migrations.AlterField("report", "review", reference("movies.review", models.SET_NULL)),
        migrations.AlterField("report", "comment", reference("movies.comment", models.SET_NULL)),
        migrations.RunPython(describe_reports),
        migrations.AddConstraint(
            "report",
            models.CheckConstraint(
                condition=models.Q(film__isnull=True, member__isnull=False)
                | models.Q(film__isnull=False, member__isnull=True),
                name="report_of_member_or_film",
            ),
        ),
        migrations.CreateModel(
            "Action",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moderator", reference(settings.AUTH_USER_MODEL, models.SET_NULL)),
                ("kind", models.CharField(choices=choices(ACTIONS), max_length=14)),
                ("member", reference(settings.AUTH_USER_MODEL, models.CASCADE)),
                ("film", models.TextField(blank=True, help_text="Its title at the time.")),
                ("role", models.CharField(blank=True, max_length=13)),
                ("text", models.TextField(blank=True, help_text="What was removed.")),
                ("note", models.TextField(blank=True, help_text="For its author.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
