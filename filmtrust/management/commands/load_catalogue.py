import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from filmtrust.management.base import SiteCommand
from filmtrust.moderation.duplicates import merge_sure_duplicates
from movies.catalogue import wikidata_load
from movies.models import Catalogue, Film, LikelyDuplicate, WikidataLoad
from recommend.reference import Step, load_movielens

STEPS = {
    Step.READING: "Reading the ratings: {:.0%}.",
    Step.LEARNING: "Learning from the ratings.",
    Step.ADDING_FILMS: "Adding the films: {:.0%}.",
    Step.REFITTING: "Fitting the forecast.",
}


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
            self.load_movielens(Path(source))
        merge_sure_duplicates()
        total = Film.objects.count()
        added = max(total - before, 0)
        self.stdout.write(f"Added {added:,} films. The catalogue now has {total:,}.")
        if listed := LikelyDuplicate.objects.filter(dismissed=False).count():
            self.stdout.write(f"Likely duplicates, listed at /admin/duplicates/: {listed:,}.")

    def load_movielens(self, source: Path) -> None:
        said = set()

        def progress(step: Step, done: float) -> None:
            if (line := STEPS[step].format(int(done * 10) / 10)) not in said:
                said.add(line)
                self.stdout.write(line)

        if reference := load_movielens(source, progress):
            counts = f"{reference.ratings:,} ratings by {reference.people:,} people"
            self.stdout.write(f"The forecast has learned from {counts}.")
        else:
            self.stdout.write("The forecast learned nothing: that needs ratings.csv and links.csv.")

    def load_wikidata(self, contact: str) -> None:
        if not contact:
            raise CommandError("Wikidata needs a way to reach you: give --contact ADDRESS.")
        wikidata_load.start_wikidata_load(contact)
        try:
            while (wait := wikidata_load.step_wikidata_load()) is not None:
                load = WikidataLoad.objects.get()
                if load.state == WikidataLoad.State.RUNNING:
                    trouble = load.error and f" {load.error} Trying again in {wait:.0f} s."
                    self.stdout.write(f"Read {load.films_read:,} films.{trouble}")
                    time.sleep(wait)
        finally:
            WikidataLoad.stop()  # Or the site's worker would carry on after Ctrl-C.
        load = WikidataLoad.objects.get()
        if load.state != WikidataLoad.State.FINISHED:
            reason = load.error or "The load was stopped."
            raise CommandError(f"{reason} Run this command again to resume.")
