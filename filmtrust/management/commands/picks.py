from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.management.base import SiteCommand, add_reference_option
from recommend.datasets import read_with_knowledge
from recommend.engine.predictions import picks_csv

MOST_PICKS = 1_000


class Command(SiteCommand):
    help = "Prints the first films of each member's For you, as CSV."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path, help="A data set.")
        parser.add_argument("--count", metavar="N", type=int, default=10, help="Default: 10.")
        add_reference_option(parser)

    def handle(self, folder: Path, count: int, reference: Path | None, **options: Any) -> None:
        if not 1 <= count <= MOST_PICKS:
            raise CommandError(f"--count is from 1 to {MOST_PICKS:,}.")
        for line in picks_csv(*read_with_knowledge(folder, reference), count):
            self.stdout.write(line)
