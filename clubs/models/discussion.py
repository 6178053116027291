from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member
from clubs.models.nights import Night
from social.visibility import can_see


class NightMessageQuerySet(models.QuerySet["NightMessage"]):
    def visible_to(self, viewer: Member) -> Self:
        return self.filter(can_see(viewer, "member__"), night__in=Night.objects.of(viewer))


class NightMessage(models.Model):
    """A message in a night's discussion."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="messages")
    member = models.ForeignKey(Member, models.CASCADE, related_name="night_messages")
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    text = models.TextField(help_text="Markdown.")
    spoiler = models.BooleanField(default=False)
    posted_at = models.DateTimeField(default=timezone.now)

    objects = NightMessageQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Message by member {self.member_id} about night {self.night_id}"

    def get_absolute_url(self) -> str:
        return reverse("night-message", args=[self.night.token, self.pk])
