"""What a member records about a film."""

from datetime import datetime
from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member, Viewer
from common.reversing import url_for
from movies.models.films import Film
from social.visibility import can_see, not_suspended

NEWEST_FIRST = ("-posted_at", "-pk")

E = TypeVar("E", bound="Entry", covariant=True)


class EntryQuerySet(models.QuerySet[E]):
    def visible_to(self, viewer: Viewer) -> Self:
        is_open = Q(only_me=False)
        if viewer.is_authenticated:
            is_open |= Q(member=viewer.pk)
        return self.filter(is_open, can_see(viewer, "member__"))

    def shared(self) -> Self:
        """What counts, unnamed, in averages and predictions."""
        return self.filter(not_suspended("member__"), only_me=False)


class Entry(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="%(class)ss", db_index=False)
    only_me = models.BooleanField(default=False)
    posted_at = models.DateTimeField(default=timezone.now)
    imported = models.BooleanField(default=False, help_text="Kept off friends’ home pages.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        abstract = True


class Post(Entry):
    """A viewing or a review. A member can have several for a film, each private or not."""

    hidden_with_film = models.BooleanField(
        default=False, help_text="It is only me just for as long as its film is."
    )

    class Meta:
        abstract = True

    @property
    def only_me_alone(self) -> bool:
        return self.only_me and not self.hidden_with_film


class OriginalScore(models.Model):
    """An imported score as the other site had it, which eight half-stars cannot always hold."""

    original_score = models.FloatField(null=True)
    original_scale = models.PositiveSmallIntegerField(null=True)

    class Meta:
        abstract = True


class Rating(Entry, OriginalScore):
    """A member's current rating of a film: their one vote in its average."""

    film = models.ForeignKey(Film, models.CASCADE, related_name="ratings", db_index=False)
    half_stars = models.PositiveSmallIntegerField()
    has_date = models.BooleanField(default=True, help_text="If not, `posted_at` is when it came.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "film"], name="rating_once"),
            models.CheckConstraint(condition=Q(half_stars__range=(1, 8)), name="rating_stars"),
        ]
        indexes = [
            # Covers the search for a film's raters, which then never reads the table.
            models.Index(fields=["film", "member", "half_stars", "only_me"], name="rating_raters"),
            # Covers the reading of friends' ratings, which lie all over the table.
            models.Index(
                fields=["member", "-posted_at", "film", "half_stars", "only_me", "imported"],
                name="rating_newest",
            ),
        ]

    def __str__(self) -> str:
        return f"Rating of film {self.film_id} by member {self.member_id}"

    @property
    def given_at(self) -> datetime | None:
        return self.posted_at if self.has_date else None


class Viewing(Post, OriginalScore):
    """A line in a member's diary."""

    film = models.ForeignKey(Film, models.CASCADE, related_name="viewings")
    watched_on = models.DateField(null=True)
    rewatch = models.BooleanField(default=False)
    half_stars = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(half_stars__range=(1, 8)), name="viewing_stars")
        ]
        indexes = [
            models.Index(fields=["member", "-watched_on"], name="viewing_diary"),
            models.Index(fields=["member", "film"], name="viewing_of_film"),
        ]

    def __str__(self) -> str:
        return f"Viewing of film {self.film_id} by member {self.member_id}"

    def get_absolute_url(self) -> str:
        return url_for("viewing", self.pk)


class Tag(models.Model):
    viewing = models.ForeignKey(Viewing, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["viewing", "name"], name="tag_once")]

    def __str__(self) -> str:
        return self.name


class Review(Post):
    MAX_LENGTH = 20_000

    film = models.ForeignKey(Film, models.CASCADE, related_name="reviews", db_index=False)
    viewing = models.ForeignKey(Viewing, models.SET_NULL, null=True, related_name="reviews")
    text = models.TextField(help_text="Markdown.")
    spoiler = models.BooleanField(default=False)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            # Covers the ordering of a film's reviews, which then never reads their text.
            models.Index(
                fields=["film", "-posted_at", "-id", "member", "only_me"], name="review_of_film"
            ),
            models.Index(fields=["member", "-posted_at"], name="review_newest"),
            # Or a member's own would be looked for among all the reviews of a popular film.
            models.Index(
                fields=["member", "film"], condition=Q(only_me=True), name="review_only_me"
            ),
        ]

    def __str__(self) -> str:
        return f"Review of film {self.film_id} by member {self.member_id}"

    def get_absolute_url(self) -> str:
        return url_for("review", self.pk)


class Mark(Entry):
    """A film that a member has seen (with no date or rating), wants to see, or loves."""

    class Kind(models.TextChoices):
        SEEN = "seen"
        WATCHLIST = "watchlist"
        FAVOURITE = "favourite"

    film = models.ForeignKey(Film, models.CASCADE, related_name="marks")
    kind = models.CharField(max_length=9, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "film", "kind"], name="mark_once")]

    def __str__(self) -> str:
        return f"{self.kind} mark on film {self.film_id} by member {self.member_id}"


class PrivateFilm(models.Model):
    """A member's only-me switch for a film, while it is on. See `movies.privacy`."""

    FILM_USE = "private"

    class Scope(models.TextChoices):
        FILM = "film"
        # These remember that one entry was only me when it was taken off.
        RATING = "rating"
        SEEN = "seen"
        WATCHLIST = "watchlist"
        FAVOURITE = "favourite"

    member = models.ForeignKey(Member, models.CASCADE, related_name="private_films", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=9, choices=Scope, default=Scope.FILM)
    imported = models.BooleanField(default=False, help_text="An import turned it on.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "film", "scope"], name="private_film_once")
        ]

    def __str__(self) -> str:
        return f"Film {self.film_id} kept private by member {self.member_id}"
