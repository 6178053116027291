"""The files in an upload, and their text."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

import charset_normalizer

from movies.imports.reading import limits
from movies.imports.reading.cells import one_line
from movies.imports.reading.history import UnreadableError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAVE_AS_CSV = "This is a spreadsheet in its program's own format. Save it as CSV and try again."
WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


def check_size(size: int, name: str = "The file") -> None:
    if size > limits.UPLOAD_BYTES:
        raise UnreadableError(
            f"{name} is larger than the limit of {limits.UPLOAD_BYTES // limits.MEGABYTE} MB."
        )


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def decode(data: bytes) -> str:
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise UnreadableError(SAVE_AS_CSV)
    # A sample of one byte makes the first encoding that fits win. Given more to judge by, the
    # library takes sound UTF-8 that mixes scripts and emoji for Windows-1252.
    text = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None:
        raise UnreadableError("This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(text)


def unzip(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. Every limit is checked before anything is unpacked."""
    # Counted in the raw bytes, because merely opening a huge directory takes seconds.
    if data.count(b"PK\x01\x02") > limits.FILES:
        raise UnreadableError(f"The ZIP holds more than the limit of {limits.FILES:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [info for info in archive.infolist() if not _is_clutter(info.filename)]
            _check_members(members)
            for info in sorted(members, key=lambda info: info.filename):
                with archive.open(info) as member:
                    # Asking for the declared size keeps a false one from unpacking more.
                    yield one_line(info.filename.replace("\\", "/")), member.read(info.file_size)
    except ZIP_FAULTS as error:
        raise UnreadableError("The ZIP is damaged. Download it again.") from error


def _is_clutter(name: str) -> bool:
    path = PurePosixPath(name)
    return name.endswith("/") or "__MACOSX" in path.parts or path.name.startswith(".")


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if sum(info.file_size for info in members) > limits.UNPACKED_BYTES:
        raise UnreadableError(
            "The ZIP unpacks to more than the limit of "
            f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB."
        )
    for info in members:
        check_size(info.file_size, "A file in the ZIP")
        if info.filename in WORKBOOK_PARTS:
            raise UnreadableError(SAVE_AS_CSV)
        if info.flag_bits & 1:
            raise UnreadableError("The ZIP has a password. Zip the files again without one.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("The ZIP uses an unusual compression. Make an ordinary ZIP.")
