"""A backup holds the site as an SQLite database, whichever kind the site runs on.

So a later release opens an old backup as it would an old site: by migrating it.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import (
    DEFAULT_DB_ALIAS,
    Error,
    connection,
    connections,
    transaction,
)
from django.db.migrations.exceptions import InconsistentMigrationHistory
from django.db.utils import ConnectionHandler

from accounts.models import Member
from common.bulk import update_statistics
from common.files import require_place_for_file
from common.logs import summary
from filmtrust.backups import archive
from filmtrust.backups.tables import replace_rows
from filmtrust.database.datasets import require_empty_site
from filmtrust.database.upgrades import LaterReleaseError, migrate, pending_migrations
from social.changes import start_new_epoch

SOURCE = "source"
_WRONG_KIND_OF_VALUE = (ArithmeticError, AttributeError, TypeError, ValueError)


def back_up(path: Path) -> None:
    """Takes the site as it stood at one moment, without holding up its writers."""
    _check_destination(path)
    with _scratch_file() as file:
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(file)])
        else:
            _copy_postgresql(file)
        with _opened_as(DEFAULT_DB_ALIAS, _sqlite(file)), connection.cursor() as cursor:
            Session.objects.all().delete()
            cursor.execute("DROP TABLE IF EXISTS cache")
        archive.pack(file, path)


def restore(path: Path) -> None:
    """Fills an empty site, or changes nothing."""
    require_empty_site()
    with _scratch_file() as file:
        archive.unpack(path, file)
        try:
            _bring_up_to_date(file)
            _fill_from(file)
        except LaterReleaseError as error:
            raise ValidationError(archive.TOO_NEW, code="later_release") from error
        except (Error, InconsistentMigrationHistory, *_WRONG_KIND_OF_VALUE) as error:
            problem = f"Restoring failed ({summary(error)}). Nothing was changed."
            raise ValidationError(problem, code="damaged") from error
    update_statistics()


def _check_destination(path: Path) -> None:
    require_place_for_file(path)
    if path.exists() and path.stat().st_size:
        if not archive.is_backup(path):
            raise ValidationError(
                f"{path} exists and is not a backup. Choose another name.", code="file_exists"
            )
        if not Member.objects.exists():  # Most likely the command was given the wrong settings.
            raise ValidationError(
                f"This site has no members, so {path} was left as it is.", code="site_empty"
            )


def _copy_postgresql(file: Path) -> None:
    with _opened_as(SOURCE, connection.settings_dict), _opened_as(DEFAULT_DB_ALIAS, _sqlite(file)):
        migrate()
        with transaction.atomic(SOURCE), transaction.atomic():
            connections[SOURCE].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            replace_rows(SOURCE)


def _bring_up_to_date(file: Path) -> None:
    with _opened_as(DEFAULT_DB_ALIAS, _sqlite(file)):
        is_sound = connection.cursor().execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        # Migrating would make a site of any database at all.
        if not is_sound or Member._meta.db_table not in connection.introspection.table_names():
            raise ValidationError(archive.DAMAGED, code="damaged")
        if pending_migrations():
            migrate()


def _fill_from(file: Path) -> None:
    with _opened_as(SOURCE, _sqlite(file)), transaction.atomic():
        if connection.vendor == "postgresql":  # Nobody may join meanwhile.
            connection.cursor().execute(f"LOCK {Member._meta.db_table} IN EXCLUSIVE MODE")
        require_empty_site()
        Session.objects.all().delete()
        replace_rows(SOURCE)
        start_new_epoch()


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="scratch-") as folder:
        yield Path(folder) / archive.DATABASE


def _sqlite(file: Path) -> dict[str, Any]:
    pragmas = "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON; PRAGMA cache_size=-65536"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {"init_command": pragmas},
    }


@contextmanager
def _opened_as(alias: str, database: dict[str, Any]) -> Iterator[None]:
    """Standing in as the default lets data migrations, which assume it, work on a backup."""
    usual = connections[DEFAULT_DB_ALIAS]
    connections[alias] = ConnectionHandler({DEFAULT_DB_ALIAS: database, SOURCE: database})[alias]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = usual
