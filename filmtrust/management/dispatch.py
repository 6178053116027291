"""Chooses the settings that a command needs, and runs it."""

import os
import sys
from itertools import pairwise

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, get_commands, load_command_class

from filmtrust.database.upgrades import prepare_database
from filmtrust.management.failures import failing_plainly
from filmtrust.server import environment

# Commands of Django and its libraries that cannot work here, and what does their job.
INSTEAD = {
    "createsuperuser": "the set-up link that filmtrust serve prints",
    "db_worker": "filmtrust worker",
    "loaddata": "filmtrust restore",
    "test": "make test",
}
# These must work on a database that cannot be migrated, or with none.
WITHOUT_MIGRATING = {
    "check", "collectstatic", "compilemessages", "dbshell", "diffsettings", "findstatic",
    "inspectdb", "makemessages", "makemigrations", "optimizemigration", "sendtestemail",
    "showmigrations", "sqlflush", "sqlmigrate", "sqlsequencereset", "squashmigrations", "startapp",
    "startproject",
}  # fmt: skip


def run_command(name: str, *arguments: str) -> None:
    try:
        _run(name, arguments)
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"filmtrust: {str(error).removeprefix('Error: ')}")


def _run(name: str, arguments: tuple[str, ...]) -> None:
    _choose_settings(name, arguments)
    django.setup()
    if name == "help":
        name, arguments = arguments[0], ("--help",)
    if name == "--commands":
        sys.stdout.writelines(
            f"{each}\n" for each in sorted(get_commands().keys() - INSTEAD.keys())
        )
    elif name in get_commands() and name not in INSTEAD:
        command = load_command_class(get_commands()[name], name)
        with failing_plainly():
            prepares_itself = get_commands()[name] in settings.OWN_APPS
            if not (prepares_itself or name in WITHOUT_MIGRATING or "--help" in arguments):
                prepare_database()
            command.run_from_argv(["filmtrust", name, *arguments])
    else:
        advice = INSTEAD.get(name, "filmtrust --help")
        raise CommandError(f"There is no command “{name}”. Try {advice}.")


def _choose_settings(name: str, arguments: tuple[str, ...]) -> None:
    """Settings load before a command can parse its arguments."""
    if name in ("serve", "runserver") and "--demo" in arguments:
        environment.enter_demo()
    if name == "runserver":
        os.environ["FILMTRUST_DEBUG"] = "1"
    evaluates_folder = name == "evaluate" and any(
        word[:1] != "-" and before != "--reference" for before, word in pairwise(("", *arguments))
    )
    if name in ("help", "predict", "picks", "make_dataset") or evaluates_folder:
        environment.enter_without_site()
