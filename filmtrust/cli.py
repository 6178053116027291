"""The `filmtrust` command, which is also `manage.py`."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, get_commands, load_command_class

from filmtrust import environment
from filmtrust.management.failures import failing_plainly

# Django's other commands would write around the site's rules, or have no meaning here.
DJANGO_COMMANDS = (
    "check", "dbshell", "makemigrations", "migrate", "sendtestemail", "shell", "showmigrations",
)  # fmt: skip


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
    if name == "serve" and "--demo" in arguments:
        environment.enter_demo()
    django.setup()
    if name == "help" and arguments:
        name, arguments = arguments[0], ("--help",)
    if name in ("help", "--help", "-h"):
        sys.stdout.write(_help())
    elif name == "--version":
        sys.stdout.write(f"{version('filmtrust')}\n")
    elif name in (*_own_commands(), *DJANGO_COMMANDS):
        command = load_command_class(get_commands()[name], name)
        with failing_plainly():
            command.run_from_argv(["filmtrust", name, *arguments])
    else:
        raise CommandError(f"There is no command “{name}”. Try filmtrust --help.")


def _own_commands() -> list[str]:
    names = [name for name, app in get_commands().items() if app == "filmtrust"]
    return sorted(names, key=lambda name: (name != "serve", name))


def _help() -> str:
    lines = [
        f"  {name:<16}{load_command_class('filmtrust', name).help.partition('. ')[0].rstrip('.')}\n"
        for name in _own_commands()
    ]
    return (
        f"usage: filmtrust COMMAND [options]\n\n{''.join(lines)}\n"
        f"From Django: {', '.join(DJANGO_COMMANDS)}\n"
        "filmtrust COMMAND --help explains a command.\n"
    )
