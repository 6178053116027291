"""Writing the files that hold trust values."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from django.core.exceptions import ValidationError


def require_place_for_file(path: Path) -> None:
    if not path.parent.is_dir():
        raise ValidationError(f"There is no folder {path.parent}.", code="no_folder")
    if path.exists() and not path.is_file():
        raise ValidationError(f"{path} is not a place for a file.", code="not_a_file")
    if not os.access(path.parent, os.W_OK):
        raise ValidationError(
            f"Can’t write in {path.parent.absolute()}. Choose another folder.", code="not_writable"
        )


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all, and only its owner can read it."""
    require_place_for_file(path)
    with TemporaryDirectory(dir=path.parent, prefix=".filmtrust-") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
