import time
from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.db.models.expressions import Combinable
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce
from django.utils.translation import get_language

from accounts.models import Member, Viewer
from common.languages import ENGLISH
from common.reversing import url_for
from movies.genres import Genre
from movies.stars import HALF_STARS

BEST_KNOWN_FIRST = ("-rating_count", "-fame", "id")
# The least fame of a starter film. Fame is about the number of Wikipedias with a page on a film.
WELL_KNOWN = 30


def empty_histogram() -> list[int]:
    return [0] * len(HALF_STARS)


def next_revision() -> int:
    return time.time_ns()


def local_title() -> Combinable:
    """`Film.local_title`, for ordering in the database."""
    language = get_language()
    if language == ENGLISH:
        return F("title")
    return Coalesce(KT(f"local_titles__{language}"), "title", output_field=models.TextField())


class FilmQuerySet(models.QuerySet["Film"]):
    def public(self) -> Self:
        return self.filter(private=False)

    def visible_to(self, viewer: Viewer) -> Self:
        if not viewer.is_authenticated:
            return self.public()
        own = FilmAccess.objects.filter(member=viewer.pk).values("film")
        return self.filter(Q(private=False) | Q(pk__in=own))


class Film(models.Model):
    """Added and changed by `movies.catalogue.writes`."""

    title = models.CharField(max_length=300)
    original_title = models.CharField(max_length=300, blank=True)
    other_titles = models.JSONField(default=list)
    year = models.PositiveSmallIntegerField(null=True)
    runtime = models.PositiveSmallIntegerField(null=True, help_text="In minutes.")
    directors = models.JSONField(default=list)
    genre_mask = models.PositiveIntegerField(default=0)
    countries = models.JSONField(default=list, help_text="ISO 3166 codes, the main one first.")
    language = models.CharField(max_length=3, blank=True, help_text="ISO 639 code.")
    local_titles = models.JSONField(default=dict, help_text="By language code.")
    cast = models.JSONField(default=list)
    line = models.CharField(max_length=300, blank=True, help_text="What it is about.")
    series = models.CharField(max_length=300, blank=True)
    afi_rank = models.PositiveSmallIntegerField(null=True, db_index=True)
    fame = models.PositiveSmallIntegerField(default=0, help_text="Orders films with no ratings.")
    claims = models.JSONField(default=list, help_text="See `movies.catalogue.facts`.")
    added_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    checked = models.BooleanField(
        default=True, help_text="False while only a member vouches for it."
    )
    member_added = models.BooleanField(
        default=False, help_text="No catalogue has brought it. See `movies.catalogue.usage`."
    )
    added_at = models.DateTimeField(null=True, help_text="When a member last asked to add it.")
    private = models.BooleanField(default=False, help_text="Only only-me entries use it.")
    revision = models.BigIntegerField(
        default=next_revision, db_index=True, help_text="Tells search indexes what has changed."
    )

    imdb_id = models.CharField(max_length=12, blank=True, db_index=True)
    tmdb_id = models.PositiveIntegerField(null=True)
    letterboxd_uri = models.CharField(max_length=300, blank=True, db_index=True)

    # When to ask each source about the film. Null means as soon as it is turned on.
    tmdb_due_at = models.DateTimeField(null=True)
    wikidata_due_at = models.DateTimeField(null=True)

    # From TMDB, whose terms keep these out of RDF, exports and the forecast.
    poster_path = models.CharField(max_length=100, blank=True)
    synopsis = models.TextField(blank=True)
    tmdb_fetched_at = models.DateTimeField(null=True)

    # The tally of the film's shared ratings. Only `movies.tallies` writes it.
    histogram = models.JSONField(default=empty_histogram)
    rating_count = models.PositiveIntegerField(default=0)
    average = models.FloatField(null=True, help_text="In stars.")

    objects = FilmQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tmdb_id"], name="film_tmdb_id_once"),
            *(
                models.UniqueConstraint(
                    fields=[name], condition=~Q((name, "")), name=f"film_{name}_once"
                )
                for name in ("imdb_id", "letterboxd_uri")
            ),
        ]
        # With the year and the genres, it answers any browsing without reading the table.
        indexes = [
            models.Index(
                fields=[*BEST_KNOWN_FIRST, "year", "genre_mask", "private"], name="film_best_known"
            ),
            # These are few, and the catalogue's page counts them.
            models.Index(fields=["private"], condition=Q(private=True), name="film_private"),
            models.Index(fields=["private"], condition=Q(checked=False), name="film_unchecked"),
        ]

    def __str__(self) -> str:
        return f"{self.local_title} ({self.year})" if self.year else self.local_title

    def get_absolute_url(self) -> str:
        return url_for("film", self.pk)

    @property
    def local_title(self) -> str:
        """The title that pages and mail show. Matching and exports use `title`."""
        language = get_language()
        return self.title if language == ENGLISH else self.local_titles.get(language) or self.title

    @property
    def genres(self) -> list[Genre]:
        return list(Genre(self.genre_mask))

    @property
    def decade(self) -> int | None:
        return self.year // 10 * 10 if self.year else None


class FilmAccess(models.Model):
    """Lets a member see a private film, because they brought it to the catalogue."""

    FILM_USE = "none"

    film = models.ForeignKey(Film, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "film"], name="film_access_once")]

    def __str__(self) -> str:
        return f"Access to film {self.film_id} for member {self.member_id}"


class LikelyDuplicate(models.Model):
    """Two films that may be one. `film` is the older."""

    FILM_USE = "none"

    film = models.ForeignKey(Film, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Film, models.CASCADE, related_name="+")
    shares_id = models.BooleanField(default=False, help_text="Both were given one outside id.")
    dismissed = models.BooleanField(default=False, help_text="A moderator says they are two.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["film", "other"], name="duplicate_once")]

    def __str__(self) -> str:
        return f"Films {self.film_id} and {self.other_id}"

    @staticmethod
    def note(pairs: Iterable[tuple[int, int]], *, shares_id: bool = False) -> None:
        rows = [
            LikelyDuplicate(film_id=min(pair), other_id=max(pair), shares_id=shares_id)
            for pair in pairs
        ]
        LikelyDuplicate.objects.bulk_create(rows, ignore_conflicts=True)
