from django.db import models
from django.utils import timezone

from accounts.models import Member
from movies.models import Film


class Dismissal(models.Model):
    """A member's "Not for me". It shapes their own For you, and nothing that others see."""

    FILM_USE = "private"

    member = models.ForeignKey(Member, models.CASCADE, related_name="dismissals", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "film"], name="dismissal_once")]

    def __str__(self) -> str:
        return f"Film {self.film_id} is not for member {self.member_id}"
