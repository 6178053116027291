"""Where news of nights goes outside the site: a club's chats, and a member's calendar."""

from django.db import models
from django.urls import reverse

from accounts.models import Member, new_token
from clubs.models.clubs import Club
from notifications.models import Channel


class ClubChannel(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    channel = models.OneToOneField(Channel, models.CASCADE, related_name="club_link")

    def __str__(self) -> str:
        return f"Channel {self.channel_id} of club {self.club_id}"


class CalendarFeed(models.Model):
    """Whoever has its token can read the member's nights. Deleting the row revokes it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Calendar feed of member {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("calendar-feed", args=[self.token])
