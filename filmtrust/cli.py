"""The `filmtrust` command, which is also `manage.py`. It gives help without loading Django."""

import ast
import os
import sys
from pathlib import Path

COMMANDS = Path(__file__).parent / "management" / "commands"


def main() -> None:
    # The database, snapshots and backups hold trust values: only their owner may read them.
    os.umask(0o077)
    os.environ["DJANGO_SETTINGS_MODULE"] = "filmtrust.settings"
    try:
        match sys.argv[1:]:
            case [] | ["help"] | ["--help" | "-h", *_]:
                sys.stdout.write(_help())
            case ["--version", *_]:
                from importlib.metadata import version

                sys.stdout.write(f"{version('filmtrust')}\n")
            case arguments:
                from filmtrust.management.dispatch import run_command

                run_command(*arguments)
    except KeyboardInterrupt:
        sys.exit(130)


def _help() -> str:
    files = sorted(COMMANDS.glob("[!_]*.py"), key=lambda file: (file.stem != "serve", file.stem))
    lines = [f"  {file.stem:<16}{_summary(file)}\n" for file in files]
    return (
        f"usage: filmtrust COMMAND [options]\n\n{''.join(lines)}\n"
        "filmtrust COMMAND --help explains a command.\n"
        "filmtrust help --commands also names those of Django and its libraries.\n"
    )


def _summary(file: Path) -> str:
    """The first sentence of a command's `help`. Importing it would load most of the site."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Assign([ast.Name("help")], ast.Constant(str(text))):
                return text.partition(". ")[0].rstrip(".")
    return ""
