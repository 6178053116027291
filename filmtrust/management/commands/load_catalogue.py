import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from filmtrust.management.base import SiteCommand
from movies.catalogue import loading
from movies.catalogue.sources.movielens import read_movielens
from movies.models import Catalogue, Film, WikidataLoad


class Command(SiteCommand):
    help = "Adds films in bulk, and fills in those that the site has. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", help="a MovieLens folder or ZIP, or the word wikidata")
        parser.add_argument(
            "--contact", help="an e-mail or web address at which Wikidata can reach you"
        )

    def handle(self, *args: Any, source: str, contact: str | None, **options: Any) -> None:
        before = Film.objects.count()
        if source == "wikidata":
            self.load_wikidata(contact or Catalogue.current().contact or settings.SITE_URL)
        else:
            films = read_movielens(Path(source))
            for done in loading.load_films(films):
                self.stdout.write(f"Read {done:,} of {len(films):,} films.")
        total = Film.objects.count()
        self.stdout.write(f"Added {total - before:,} films. The catalogue now has {total:,}.")

    def load_wikidata(self, contact: str) -> None:
        if not contact:
            raise CommandError("Wikidata needs a way to reach you: give --contact ADDRESS.")
        loading.start_wikidata_load(contact)
        try:
            while (wait := loading.step_wikidata_load()) is not None:
                load = WikidataLoad.objects.get()
                if load.state == WikidataLoad.State.RUNNING:
                    trouble = load.error and f" {load.error} Trying again in {wait:.0f} s."
                    self.stdout.write(f"Read {load.films_read:,} films.{trouble}")
                    time.sleep(wait)
        finally:
            loading.stop_wikidata_load()  # Or the site's worker would carry on after Ctrl-C.
        load = WikidataLoad.objects.get()
        if load.state != WikidataLoad.State.FINISHED:
            reason = load.error or "The load was stopped."
            raise CommandError(f"{reason} Run this command again to resume.")
