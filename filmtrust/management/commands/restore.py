from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.models import Member
from filmtrust.backups.site import restore
from filmtrust.management.base import SiteCommand


class Command(SiteCommand):
    help = "Fills an empty site from a backup. Either may be on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored the site from {file}. Members: {Member.objects.count():,}.")
