from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from filmtrust.database.datasets import load_dataset, require_empty_site
from filmtrust.management.base import SiteCommand
from recommend.datasets import read_with_films
from recommend.network import current_network
from recommend.refitting import refit


class Command(SiteCommand):
    help = "Fills an empty site from ratings.txt, trust.txt and, if there is one, reviews.txt."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")
        parser.add_argument("--password", help="For every member. Without it, none can sign in.")
        parser.add_argument("--public", action="store_true", help="Make every profile public.")

    def handle(self, folder: Path, password: str | None, public: bool, **_: Any) -> None:
        if password == "":
            raise CommandError("The password is empty. Give one, or leave out --password.")
        require_empty_site()  # Before the reading, which can take a while.
        dataset, films = read_with_films(folder)
        if not len(dataset.members):
            raise CommandError(f"{folder} has no ratings, friendships or reviews.")
        load_dataset(dataset, films, password=password, public=public)
        self.stdout.write(f"Loaded {dataset}. Fitting the forecast.")
        self.stdout.flush()
        del dataset, films  # The fit needs the memory.
        current_network()  # Writes the snapshot, so that the server need not.
        refit()
