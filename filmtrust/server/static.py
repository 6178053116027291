"""Static files, named by their contents and compressed ahead of time."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from common.locks import site_lock


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.url = cache(self.url)  # type: ignore[has-type]

    def stored_name(self, name: str) -> str:
        """Only `serve` collects the files. Until it has, they keep their plain names."""
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_static() -> None:
    """Starts afresh, which repairs damage and drops an earlier release's files.

    The new folder is made aside, since another server may be reading the old one.
    """
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="scratch-") as scratch:
        fresh, command = Path(scratch, "fresh"), collectstatic.Command()
        command.storage = Storage(location=fresh)
        call_command(command, interactive=False, verbosity=0)
        with site_lock("static"):
            with suppress(FileNotFoundError):
                settings.STATIC_ROOT.rename(Path(scratch, "old"))
            fresh.rename(settings.STATIC_ROOT)
