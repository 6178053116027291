"""The films that a new site starts with."""

import csv

from django.conf import settings
from django.db import transaction

from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.catalogue.facts import Source
from movies.catalogue.writes import add_from_source
from movies.models import Catalogue, Film

# Fame is about the number of Wikipedias with a page on the film. Any starter film has this many.
_LEAST_FAME = 30


def starter_films() -> list[FilmDescription]:
    with (settings.ASSETS_DIR / "fixtures" / "films.csv").open(encoding="utf-8") as file:
        return [_describe(row) for row in csv.DictReader(file)]


@transaction.atomic
def load_starter_films() -> int:
    """Does nothing on a site that has films. Returns how many it added."""
    Catalogue.lock()
    return 0 if Film.objects.exists() else len(add_from_source(starter_films(), Source.STARTER))


def _describe(row: dict[str, str]) -> FilmDescription:
    local_titles = (cell.partition("=") for cell in row["local_titles"].split("|"))
    return FilmDescription(
        title=row["title"],
        original_title=row["original_title"],
        other_titles=tuple(row["other_titles"].split("|")),
        local_titles=tuple((language, title) for language, _, title in local_titles),
        year=int(row["year"]),
        runtime=int(row["runtime"] or 0),
        directors=tuple(row["directors"].split("|")),
        genre_mask=genre_mask(row["genres"]),
        countries=tuple(row["countries"].split("|")),
        language=row["language"],
        cast=tuple(row["cast"].split("|")),
        line=row["line"],
        series=row["series"],
        imdb_id=row["imdb_id"],
        tmdb_id=int(row["tmdb_id"] or 0),
        afi_rank=int(row["afi_rank"]) if row["afi_rank"] else None,
        fame=_LEAST_FAME + int(row["reach"]),
    )
