from typing import Any

from django.db import migrations, models


def mark_inherited_addresses(apps: Any, schema_editor: Any) -> None:
    members = apps.get_model("accounts", "Member").objects.using(schema_editor.connection.alias)
    members.exclude(email="").update(email_state="inherited")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_remove_notification_times")]

    operations = [
        migrations.AddField(
            "member",
            "email_state",
            models.CharField(
                choices=[
                    ("unverified", "Unverified"),
                    ("verified", "Verified"),
                    ("inherited", "Inherited"),
                ],
                default="unverified",
                max_length=10,
            ),
        ),
        migrations.AddField(
            "member",
            "is_deleted",
            models.BooleanField(default=False, help_text="True while being erased."),
        ),
        migrations.RunPython(mark_inherited_addresses, migrations.RunPython.noop),
    ]
