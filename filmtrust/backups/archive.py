"""The backup file: a ZIP of a manifest and an SQLite database. The ZIP's checksums find damage."""

import json
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.files import private_file

# Of the packaging. The database inside records its own migrations.
VERSION = 1
MANIFEST = "filmtrust-backup.json"
DATABASE = "site.sqlite3"
MAX_MANIFEST_BYTES = 10_000

DAMAGED = "This file is damaged, or is not a FilmTrust backup. Nothing was changed."
TOO_NEW = "This backup was made by a later release of FilmTrust. Nothing was changed."
# What zipfile and json raise on bad bytes.
_DAMAGE = (
    BadZipFile, zlib.error, EOFError, KeyError, OverflowError, RuntimeError, TypeError, ValueError,
)  # fmt: skip


def pack(database: Path, path: Path) -> None:
    manifest = {"version": VERSION, "made_at": timezone.now().isoformat()}
    with private_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        archive.write(database, DATABASE)


def unpack(path: Path, database: Path) -> None:
    try:
        with ZipFile(path) as archive:
            if _version(archive) > VERSION:
                raise ValidationError(TOO_NEW, code="later_release")
            size = archive.getinfo(DATABASE).file_size
            if size > shutil.disk_usage(database.parent).free:
                raise ValidationError(
                    f"The data folder needs {size / 1e6:,.0f} MB free to restore.", code="disk_full"
                )
            with archive.open(DATABASE) as packed, database.open("wb") as file:
                shutil.copyfileobj(packed, file)
    except _DAMAGE as error:
        raise ValidationError(DAMAGED, code="damaged") from error


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return _version(archive) > 0
    except _DAMAGE:
        return False


def _version(archive: ZipFile) -> int:
    if any(
        item.compress_type > ZIP_DEFLATED or item.header_offset < 0 for item in archive.filelist
    ):
        raise BadZipFile
    with archive.open(MANIFEST) as file:
        return int(json.loads(file.read(MAX_MANIFEST_BYTES))["version"])
