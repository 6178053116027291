"""A standing group of members."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member, new_token
from common.reversing import url_for


class ClubQuerySet(models.QuerySet["Club"]):
    def visible_to(self, viewer: Member) -> Self:
        """Only its members see a club."""
        return self.filter(memberships__member=viewer.pk)


class Club(models.Model):
    name = models.CharField(max_length=60)
    token = models.CharField(max_length=32, unique=True, default=new_token, help_text="To join.")
    is_site_club = models.BooleanField(default=False, help_text="Newcomers to the site join it.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_site_club"], condition=Q(is_site_club=True), name="one_site_club"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return url_for("club", self.pk)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    in_rota = models.BooleanField(default=True)
    position = models.IntegerField(help_text="In the rota. The lowest picks next.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "member"], name="membership_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} of club {self.club_id}"
