"""What the site's commands have in common."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.models import Member
from filmtrust.database.upgrades import prepare_database
from filmtrust.management.failures import failing_plainly
from filmtrust.server.kernel_cache import drop_damaged_kernels
from recommend.engine.dataset import DatasetError


class SiteCommand(BaseCommand):
    """Prepares the database first, and reports what a person can fix as one line."""

    needs_database = True
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity",
        "--version",
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)
        parser.called_from_command_line = False  # Raises, instead of printing the usage.
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        with failing_plainly():
            drop_damaged_kernels()
            if self.needs_database:
                prepare_database()
            try:
                return super().execute(*args, **options)
            except DatasetError as error:
                raise CommandError(str(error)) from error

    def run_from_argv(self, argv: list[str]) -> None:
        """Leaves a CommandError to `dispatch`, which prints all failures alike."""
        super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])


def add_reference_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reference",
        metavar="ML",
        type=Path,
        help="A MovieLens folder or ZIP to learn from first.",
    )


def member_named(name: str) -> Member:
    member = Member.objects.filter(username=name.lower()).first() if name.isprintable() else None
    if member is None:
        raise CommandError(f"There is no member named {name!r}.")
    return member
