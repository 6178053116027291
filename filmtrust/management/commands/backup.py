from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.models import Member
from filmtrust.backups.site import back_up
from filmtrust.management.base import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up the site to {file}. Members: {Member.objects.count():,}.")
