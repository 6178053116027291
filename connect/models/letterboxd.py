from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Member
from movies.models import Import


class ConnectionSettings(models.Model):
    """One row, of the outside services that an administrator lets members connect to."""

    allows_letterboxd = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Connection settings"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class FollowedDiary(models.Model):
    """A member's Letterboxd diary. The row outlives the following, to remember what has come."""

    class Trouble(models.TextChoices):
        UNKNOWN = (
            "unknown",
            gettext_lazy("Letterboxd has no member of that name. Check the spelling."),
        )
        UNREADABLE = (
            "unreadable",
            gettext_lazy("Letterboxd’s answer could not be read. The site will try again."),
        )
        BUSY = (
            "busy",
            gettext_lazy("Letterboxd asked this site to slow down. The site will try again."),
        )
        DOWN = (
            "down",
            gettext_lazy("Letterboxd didn’t answer, or refused. The site will try again."),
        )

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=30, blank=True, help_text="Blank once stopped.")
    due_at = models.DateTimeField(default=timezone.now)
    checked_at = models.DateTimeField(null=True)
    worked_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=10, choices=Trouble, blank=True)
    seen = models.JSONField(default=list, help_text="The parts of entries that have been read.")
    job = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Letterboxd diary of member {self.member_id}"
