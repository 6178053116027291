from typing import Any

from django.core.management.commands import migrate

from filmtrust.database.upgrades import upgrading


class Command(migrate.Command):
    help = "Migrates the database. Other commands do so by themselves. SQLite is copied first."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
        else:
            with upgrading():
                super().handle(*args, **options)
