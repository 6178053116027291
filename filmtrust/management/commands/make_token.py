from argparse import ArgumentParser
from typing import Any

from connect.tokens import create_token
from filmtrust.management.base import SiteCommand, member_named


class Command(SiteCommand):
    help = "Prints a new read-and-write API token for a member."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("member", metavar="MEMBER")
        parser.add_argument(
            "--name", default="From the command line", help="Shown in the member’s settings."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        member = member_named(options["member"])
        self.stdout.write(create_token(member, options["name"], can_write=True))
