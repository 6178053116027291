"""The `filmtrust` command, which is also `manage.py`."""

import os
import sys
from importlib.metadata import version
from itertools import pairwise
from textwrap import fill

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
HELP = ("help", "--help", "-h")


def main() -> None:
    # The database, snapshots and backups hold trust values: only their owner may read them.
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = "filmtrust.settings"
    try:
        _run(*sys.argv[1:])
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"filmtrust: {str(error).removeprefix('Error: ')}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(name: str = "help", *arguments: str) -> None:
    _choose_settings(name, arguments)
    django.setup()
    if name == "help" and arguments:
        name, arguments = arguments[0], ("--help",)
    if name in HELP:
        sys.stdout.write(_help())
    elif name == "--version":
        sys.stdout.write(f"{version('filmtrust')}\n")
    elif name in get_commands() and name not in INSTEAD:
        command = load_command_class(get_commands()[name], name)
        with failing_plainly():
            prepares_itself = name in _own_commands()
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
    if name in (*HELP, "--version", "predict", "picks", "make_dataset") or evaluates_folder:
        environment.enter_without_site()


def _own_commands() -> list[str]:
    names = [name for name, app in get_commands().items() if app in settings.OWN_APPS]
    return sorted(names, key=lambda name: (name != "serve", name))


def _summary(name: str) -> str:
    return load_command_class(get_commands()[name], name).help.partition(". ")[0].rstrip(".")


def _help() -> str:
    lines = [f"  {name:<16}{_summary(name)}\n" for name in _own_commands()]
    others = sorted(get_commands().keys() - {*_own_commands(), *INSTEAD})
    return (
        f"usage: filmtrust COMMAND [options]\n\n{''.join(lines)}\n"
        f"{fill('From Django and its libraries: ' + ', '.join(others), 80)}\n"
        "filmtrust COMMAND --help explains a command.\n"
    )
