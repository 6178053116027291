"""Renames the nights' tables for the app that now owns them. Their rows stay."""

from django.db import migrations

MODELS = ("NightVote", "Guest", "Night")


class Migration(migrations.Migration):
    dependencies = [("recommend", "0001_initial")]

    operations = [
        *(migrations.AlterModelTable(name, f"clubs_{name.lower()}") for name in MODELS),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MODELS]
        ),
    ]
