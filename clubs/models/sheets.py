"""What a club brings from its spreadsheet."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from clubs.models.clubs import Club
from clubs.models.nights import Night
from movies.models.entries import OriginalScore


class SheetUpload(models.Model):
    """A file that waits for its organiser to confirm the preview."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="uploads")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class SheetColumn(models.Model):
    """A person as the sheet names them."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="columns", db_index=False)
    name = models.CharField(max_length=60)
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="+", help_text="Whose it is, if known."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="sheet_column_once")]

    def __str__(self) -> str:
        return self.name


class SheetScore(OriginalScore):
    """It waits for its owner to accept it as a viewing. The row then stays, unseen, so that the
    same sheet cannot bring back a score that they have since hidden or deleted."""

    column = models.ForeignKey(SheetColumn, models.CASCADE, related_name="scores", db_index=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="sheet_scores")
    half_stars = models.PositiveSmallIntegerField()
    review = models.TextField(blank=True)
    accepted_in = models.BigIntegerField(
        null=True, help_text="The id of the owner’s import, whose report may be gone."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["column", "night"], name="sheet_score_once"),
            models.CheckConstraint(condition=Q(half_stars__range=(1, 8)), name="sheet_stars"),
        ]

    def __str__(self) -> str:
        return f"Score in column {self.column_id} for night {self.night_id}"
