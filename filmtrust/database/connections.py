"""Checks on the connection to the database."""

import select

from django.core.exceptions import ValidationError
from django.db import connection


def database_name() -> str:
    """What to call the database in a message."""
    if connection.vendor == "sqlite":
        return str(connection.settings_dict["NAME"])
    return "The database at DATABASE_URL"


def require_unicode() -> None:
    """With no locale PostgreSQL defaults to ASCII, in which JSON cannot hold an accent."""
    if connection.vendor == "postgresql":
        encoding = connection.connection.get_parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ValidationError(
                f"{database_name()} is in {encoding}. "
                "Make one with: createdb --encoding UTF8 --template template0 --locale C.UTF-8",
                code="wrong_encoding",
            )


def drop_dead_connection() -> None:
    """Notices without a round trip: an idle connection has nothing to read until it is cut off."""
    if connection.vendor == "postgresql" and connection.connection is not None:
        watcher = select.poll()
        if not connection.connection.closed:
            watcher.register(connection.connection, select.POLLIN)
        if connection.connection.closed or watcher.poll(0):
            connection.close()
