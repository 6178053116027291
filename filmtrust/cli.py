"""The `filmtrust` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # The database, snapshots and backups hold trust values: only their owner may read them.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "filmtrust.settings")
    execute_from_command_line(sys.argv)
