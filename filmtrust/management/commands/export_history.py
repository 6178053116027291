from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from common.files import private_file
from filmtrust.backups.archive import is_backup
from filmtrust.export.archive import write_export
from filmtrust.management.base import SiteCommand, member_named


class Command(SiteCommand):
    help = "Writes one ZIP with everything of a member's, readable by its owner only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("member", metavar="MEMBER")
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        member, path = member_named(options["member"]), Path(options["file"])
        if path.is_file() and is_backup(path):
            raise CommandError(f"{path} is a backup of a site. Choose another name.")
        with private_file(path) as file:
            write_export(member, file)
        self.stdout.write(
            f"Wrote {path}. It holds {member.username}’s trust values: keep it private."
        )
