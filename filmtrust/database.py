"""Readying the database and its connection."""

import logging
import select
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.commands.migrate import Command as MigrateCommand
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from filmtrust.locks import site_lock

logger = logging.getLogger(__name__)


class LaterReleaseError(ValidationError):
    pass


def database_name() -> str:
    """What to call the database in a message."""
    if connection.vendor == "sqlite":
        return str(connection.settings_dict["NAME"])
    return "The database at DATABASE_URL"


def prepare_database() -> None:
    with upgrading() as is_behind:
        if is_behind:
            migrate()


@contextmanager
def upgrading() -> Iterator[bool]:
    """Surrounds every migration of the site's database, and tells whether one is pending."""
    with site_lock("migrate"):
        is_behind = pending_migrations()
        if is_behind and connection.vendor == "sqlite" and connection.introspection.table_names():
            _copy_sqlite()
        yield is_behind
        call_command("createcachetable", verbosity=0)


def pending_migrations() -> bool:
    loader = MigrationLoader(connection)
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise LaterReleaseError(f"{database_name()} belongs to a later release of FilmTrust.")
    return bool(loader.graph.nodes.keys() - loader.applied_migrations.keys())


def migrate() -> None:
    call_command(MigrateCommand(), verbosity=0, skip_checks=True)


def require_unicode() -> None:
    """With no locale PostgreSQL defaults to ASCII, in which JSON cannot hold an accent."""
    if connection.vendor == "postgresql":
        encoding = connection.connection.get_parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ValidationError(
                f"{database_name()} is in {encoding}. "
                "Make one with: createdb --encoding UTF8 --template template0 --locale C.UTF-8"
            )


def drop_dead_connection() -> None:
    """Notices without a round trip: an idle connection has nothing to read until it is cut off."""
    if connection.vendor == "postgresql" and connection.connection is not None:
        watcher = select.poll()
        if not connection.connection.closed:
            watcher.register(connection.connection, select.POLLIN)
        if connection.connection.closed or watcher.poll(0):
            connection.close()


def _copy_sqlite() -> None:
    """Named by its count of migrations, so that retrying a failed upgrade cannot fill the disk."""
    applied = len(MigrationRecorder(connection).applied_migrations())
    copy = settings.DATA_DIR / f"before-upgrade-{applied}.sqlite3"
    try:
        with closing(sqlite3.connect(copy)) as target, connection.wrap_database_errors:
            connection.connection.backup(target)
    except Error:
        copy.unlink(missing_ok=True)
        raise
    logger.info("Copied the database to %s in the data folder before upgrading it", copy.name)
