"""Writes the ZIP. The same data always gives the same bytes."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from accounts.models import Member
from common.snapshot_reads import as_of_one_moment
from filmtrust.export import account, letterboxd
from filmtrust.export.history import Cells, MemberHistory
from movies.imports.reading.formats import EXPORT_MANIFEST, EXPORT_VERSION
from movies.spreadsheets import write_csv

README = """\
Your FilmTrust export. It holds your trust values and your "only me" entries: keep it to yourself.

*.csv         Your film history. Import the whole ZIP into another FilmTrust site.
letterboxd/   The same, for Letterboxd's importer. It has no columns for "only me" or spoilers,
              so "only me" entries are in a folder of their own.
account/      Your profile, friends, blocks, comments, likes, invitations, reports, movie
              nights and "Not for me". No import applies these.

A cell that a spreadsheet would run as a formula starts with an extra apostrophe.
FilmTrust's import takes it off again.
"""


def write_export(member: Member, file: IO[bytes]) -> None:
    with as_of_one_moment(), zipfile.ZipFile(file, "w") as archive:
        for name, content in _files(member):
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o100600 << 16  # unpacks readable by its owner only
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)


def export_bytes(member: Member) -> bytes:
    write_export(member, file := io.BytesIO())
    return file.getvalue()


def _files(member: Member) -> Iterator[tuple[str, str | bytes]]:
    history = MemberHistory(member)
    yield EXPORT_MANIFEST, json.dumps({"format": "FilmTrust export", "version": EXPORT_VERSION})
    yield "README.txt", README
    for name, columns, rows in chain(history.tables(), account.tables(member)):
        yield name, _csv(columns, rows)
    yield "account/profile.json", json.dumps(account.profile(member), indent=2, default=str)
    yield from letterboxd.files(history)


def _csv(columns: tuple[str, ...], rows: Iterable[Cells]) -> bytes:
    return write_csv([columns, *([row.get(column) for column in columns] for row in rows)])
