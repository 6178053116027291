import time
from typing import ClassVar

from django.db import models
from django.urls import reverse

from accounts.models import Member
from movies.genres import Genre
from movies.stars import HALF_STARS

BEST_KNOWN_FIRST = ("-rating_count", "-fame", "id")


def empty_histogram() -> list[int]:
    return [0] * len(HALF_STARS)


def next_revision() -> int:
    return time.time_ns()


class Film(models.Model):
    """Added and changed by `movies.catalogue.writes`."""

    WITHOUT_TMDB: ClassVar[dict[str, object]] = {
        "poster_path": "",
        "synopsis": "",
        "cast": [],
        "tmdb_fetched_at": None,
    }

    title = models.CharField(max_length=300)
    original_title = models.CharField(max_length=300, blank=True)
    other_titles = models.JSONField(default=list)
    year = models.PositiveSmallIntegerField(null=True)
    runtime = models.PositiveSmallIntegerField(null=True, help_text="In minutes.")
    directors = models.JSONField(default=list)
    genre_mask = models.PositiveIntegerField(default=0)
    afi_rank = models.PositiveSmallIntegerField(null=True, db_index=True)
    fame = models.PositiveSmallIntegerField(default=0, help_text="Orders films with no ratings.")
    added_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    checked = models.BooleanField(
        default=True, help_text="False while only a member vouches for it."
    )
    revision = models.BigIntegerField(
        default=next_revision, db_index=True, help_text="Tells search indexes what has changed."
    )

    imdb_id = models.CharField(max_length=12, blank=True, db_index=True)
    tmdb_id = models.PositiveIntegerField(null=True, db_index=True)
    letterboxd_uri = models.CharField(max_length=300, blank=True, db_index=True)

    # When to ask each source about the film. Null means as soon as it is turned on.
    tmdb_due_at = models.DateTimeField(null=True)
    wikidata_due_at = models.DateTimeField(null=True)

    # From TMDB, whose terms keep these out of RDF, exports and the forecast.
    poster_path = models.CharField(max_length=100, blank=True)
    synopsis = models.TextField(blank=True)
    cast = models.JSONField(default=list)
    tmdb_fetched_at = models.DateTimeField(null=True)

    # The tally of the film's shared ratings. Only `movies.tallies` writes it.
    histogram = models.JSONField(default=empty_histogram)
    rating_count = models.PositiveIntegerField(default=0)
    average = models.FloatField(null=True, help_text="In stars.")

    class Meta:
        # With the year and the genres, it answers any browsing without reading the table.
        indexes = [
            models.Index(fields=[*BEST_KNOWN_FIRST, "year", "genre_mask"], name="film_best_known")
        ]

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title

    def get_absolute_url(self) -> str:
        return reverse("film", args=[self.pk])

    @property
    def genres(self) -> list[Genre]:
        return list(Genre(self.genre_mask))

    @property
    def decade(self) -> int | None:
        return self.year // 10 * 10 if self.year else None
