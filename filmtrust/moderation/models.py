from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from movies.models import Comment, Film, Review

_SUBJECTS = ("review", "comment", "member", "film")


class Report(models.Model):
    """Asks moderators to look at one thing. It is deleted once they have dealt with it."""

    MAX_LENGTH = 2_000
    FILM_USE = "none"

    reporter = models.ForeignKey(Member, models.CASCADE, related_name="+")
    review = models.ForeignKey(Review, models.CASCADE, null=True, related_name="+")
    comment = models.ForeignKey(Comment, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    film = models.ForeignKey(Film, models.CASCADE, null=True, related_name="+")
    reason = models.TextField()
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(
                    *(
                        Q(*((f"{name}__isnull", name != subject) for name in _SUBJECTS))
                        for subject in _SUBJECTS
                    ),
                    _connector=Q.OR,
                ),
                name="report_has_one_subject",
            )
        ]

    def __str__(self) -> str:
        return f"Report by member {self.reporter_id}"


class MergedFilm(models.Model):
    """Where the address of a film that was merged away now leads."""

    FILM_USE = "none"

    former_id = models.BigIntegerField(unique=True)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Film {self.former_id} is now film {self.film_id}"
