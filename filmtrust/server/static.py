"""Static files, named by their contents and compressed ahead of time."""

import shutil
from functools import cache

from django.conf import settings
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.url = cache(self.url)  # type: ignore[has-type]

    def stored_name(self, name: str) -> str:
        """Only `serve` collects the files. Until it has, they keep their plain names."""
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_static() -> None:
    """Starts afresh, which repairs damage and drops an earlier release's files."""
    shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
    call_command("collectstatic", interactive=False, verbosity=0)
