from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.management.base import SiteCommand
from recommend.engine.dataset import FILE_NAMES, write_dataset
from recommend.engine.synthetic import make_dataset

MAX_MEMBERS = 5_000_000  # Making a million takes about 3 GB of memory.


class Command(SiteCommand):
    help = "Writes a synthetic data set: about 20 friends, 50 ratings and 2 reviews a member."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        parser.add_argument("--members", type=int, required=True, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="S")
        parser.add_argument(
            "--random-trust", action="store_true", help="Make trust unrelated to taste."
        )

    def handle(self, folder: Path, members: int, seed: int, random_trust: bool, **_: Any) -> None:
        if not 1 <= members <= MAX_MEMBERS:
            raise CommandError(f"--members must be from 1 to {MAX_MEMBERS:,}.")
        if seed < 0:
            raise CommandError("--seed must be 0 or more.")
        if any((folder / name).exists() for name in FILE_NAMES):
            raise CommandError(f"{folder} already holds a data set. Choose another folder.")
        dataset = make_dataset(members, seed, random_trust=random_trust)
        write_dataset(dataset, folder)
        self.stdout.write(f"Wrote {dataset} to {folder}.")
