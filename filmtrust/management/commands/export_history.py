import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.export.archive import write_export
from filmtrust.management.base import SiteCommand, member_named


class Command(SiteCommand):
    help = "Writes one ZIP with everything of a member's, readable by its owner only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("member", metavar="MEMBER")
        parser.add_argument("file", metavar="FILE.zip", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        member, path = member_named(options["member"]), Path(options["file"])
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise CommandError(f"{path} is not a place for a file.")
        # The draft replaces an earlier export only once it is whole.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "export.zip")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                write_export(member, file)
            draft.replace(path)
        self.stdout.write(
            f"Wrote {path}. It holds {member.username}’s trust values: keep it private."
        )
