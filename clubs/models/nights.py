"""Movie nights: who is coming, and what they vote for."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member, new_token
from movies.models import Film
from social.visibility import can_see


class NightQuerySet(models.QuerySet["Night"]):
    def visible_to(self, viewer: Member) -> Self:
        """The nights that would open for the viewer. Only the token leads to one."""
        removals = Guest.objects.filter(member=viewer, state=Guest.State.REMOVED)
        return self.filter(can_see(viewer, "host__")).exclude(pk__in=removals.values("night"))


class Night(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    host = models.ForeignKey(Member, models.CASCADE, related_name="hosted_nights")
    title = models.CharField(max_length=100)
    date = models.DateField(null=True)
    allows_rewatches = models.BooleanField(default=False)
    film = models.ForeignKey(
        Film, models.SET_NULL, null=True, related_name="+", help_text="Once it is settled."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = NightQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.token])


class Guest(models.Model):
    """A member's place at a night. The host has one too."""

    class State(models.TextChoices):
        INVITED = "invited"
        COMING = "coming"
        REMOVED = "removed"  # By the host, so the link no longer opens for them.

    night = models.ForeignKey(Night, models.CASCADE, related_name="guests", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="night_places")
    state = models.CharField(max_length=7, choices=State)
    invited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="guest_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} at night {self.night_id}"


class NightVote(models.Model):
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="votes", db_index=False)
    film = models.ForeignKey(Film, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guest", "film"], name="night_vote_once")]

    def __str__(self) -> str:
        return f"Vote for film {self.film_id} by guest {self.guest_id}"
