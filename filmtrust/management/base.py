"""What the site's commands have in common."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError


class SiteCommand(BaseCommand):
    """Prepares the database first, and reports what a person can fix as one line."""

    needs_database = True
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                call_command("migrate", verbosity=0, skip_checks=True)
                call_command("createcachetable", verbosity=0)
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except (OSError, DatabaseError) as error:
            raise CommandError(str(error).partition("\n")[0]) from error
