"""The files in an upload."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from movies.imports.reading import limits
from movies.imports.reading.cells import one_line
from movies.imports.reading.formats import EXPORT_MANIFEST
from movies.imports.reading.history import UnreadableError
from movies.imports.reading.limits import MEGABYTE, Limits, check
from movies.imports.reasons import Reason

WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
OTHER_DOCUMENT_PARTS = {"[Content_Types].xml", "Index/Document.iwa"}
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(data: bytes) -> bool:
    if not is_zip(data):
        return data.startswith(OLD_EXCEL_SIGNATURE)
    with _opened(data) as archive:
        return not WORKBOOK_PARTS.isdisjoint(archive.namelist())


def checked_limits(data: bytes, tighter: Limits | None = None) -> Limits:
    """The limits for this upload. Those of size are checked here, before anything is unpacked."""
    members = []
    if is_zip(data):
        with _opened(data) as archive:
            members = _members(archive)
    allowed = tighter or (limits.OWN_EXPORT if _own_folder(members) else limits.USUAL)
    sizes = [info.file_size for info in members]
    check(len(data), allowed.upload_bytes, Reason.TOO_LARGE, MEGABYTE)
    check(sum(sizes), allowed.unpacked_bytes, Reason.UNPACKS_TOO_LARGE, MEGABYTE)
    check(max(sizes, default=0), allowed.file_bytes, Reason.PART_TOO_LARGE, MEGABYTE)
    return allowed


def unzip(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content."""
    with _opened(data) as archive:
        members = _members(archive)
        for info in members:
            if info.filename in OTHER_DOCUMENT_PARTS:
                raise UnreadableError(Reason.SAVE_AS_CSV)
            if info.flag_bits & 1:
                raise UnreadableError(Reason.ZIP_PASSWORD)
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableError(Reason.ZIP_METHOD)
        for info in sorted(members, key=lambda info: info.filename):
            with archive.open(info) as member:
                # Asking for the declared size keeps a false one from unpacking more.
                yield one_line(str(_path(info))), member.read(info.file_size)


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    # Counted in the raw bytes, because merely opening a huge directory takes seconds.
    check(data.count(b"PK\x01\x02"), limits.FILES, Reason.TOO_MANY_FILES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except ZIP_FAULTS as error:
        raise UnreadableError(Reason.DAMAGED_ZIP) from error


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [info for info in archive.infolist() if not _is_clutter(info)]
    if folder := _own_folder(members):
        # Its subfolders hold the same history again for Letterboxd, and the names of people.
        return [
            info
            for info in members
            if _path(info).parent == folder and _path(info).suffix.lower() in (".csv", ".json")
        ]
    return members


def _own_folder(members: list[zipfile.ZipInfo]) -> PurePosixPath | None:
    paths = map(_path, members)
    return next((path.parent for path in paths if path.name.lower() == EXPORT_MANIFEST), None)


def _path(info: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(info.filename.replace("\\", "/"))


def _is_clutter(info: zipfile.ZipInfo) -> bool:
    path = _path(info)
    return info.filename.endswith("/") or "__MACOSX" in path.parts or path.name.startswith(".")
