"""Migrating the database, and refusing one that a later release has migrated."""

import gc
import logging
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

from common.locks import site_lock
from filmtrust.database.connections import database_name

logger = logging.getLogger(__name__)


class LaterReleaseError(ValidationError):
    pass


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
    # A migration of an unknown app counts too: a backup would silently leave its tables out.
    known = {name for each in loader.disk_migrations.values() for name in each.replaces}
    if loader.applied_migrations.keys() - loader.disk_migrations.keys() - known:
        raise LaterReleaseError(
            f"{database_name()} belongs to a later release of FilmTrust.", code="later_release"
        )
    return bool(loader.graph.nodes.keys() - loader.applied_migrations.keys())


def migrate() -> None:
    # Each step builds every model afresh, and collecting at the usual rate adds a fifth.
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        call_command(MigrateCommand(), verbosity=0, skip_checks=True)
    finally:
        gc.set_threshold(*usual)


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
