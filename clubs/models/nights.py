"""Movie nights: when they are, who is coming, and what they vote for."""

import datetime
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member, new_token
from clubs.models.clubs import Club, Membership
from common.reversing import url_for
from movies.models import Film
from social.visibility import blocked_ids


def undated_end() -> datetime.datetime:
    """A night that never gets a date lapses, so that it does not wait on Home for ever."""
    return timezone.now() + datetime.timedelta(days=60)


class NightQuerySet(models.QuerySet["Night"]):
    def visible_to(self, viewer: Member) -> Self:
        """The nights that would open for the viewer, given the link."""
        removals = Guest.objects.filter(member=viewer.pk, state=Guest.State.REMOVED)
        is_unblocked = Q(host=None) | ~Q(host__in=blocked_ids(viewer))
        return self.filter(is_unblocked).exclude(pk__in=removals.values("night"))

    def of(self, member: Member) -> Self:
        """The nights that the member takes part in: as a guest, or because it is their club's."""
        places = Guest.objects.filter(member=member.pk).values("night")
        clubs = Membership.objects.filter(member=member.pk).values("club")
        return self.visible_to(member).filter(Q(pk__in=places) | Q(club__in=clubs))

    def not_declined_by(self, member: Member) -> Self:
        declined = Guest.objects.filter(member=member.pk, state=Guest.State.DECLINED)
        return self.exclude(pk__in=declined.values("night"))

    def upcoming(self, now: datetime.datetime | None = None) -> Self:
        """Those that have not ended, called off or not. The soonest comes first."""
        soonest_first = models.F("starts_at").asc(nulls_last=True)
        return self.filter(ends_at__gt=now or timezone.now()).order_by(soonest_first, "pk")

    def past(self) -> Self:
        return self.filter(ends_at__lte=timezone.now()).order_by("-ends_at", "-pk")

    def going_ahead(self) -> Self:
        return self.filter(is_called_off=False)

    def watched(self, now: datetime.datetime | None = None) -> Self:
        """Those that can be scored. `Night.is_watched` says the same of one."""
        has_begun = Q(starts_at__lte=now or timezone.now()) | Q(is_imported=True)
        return self.going_ahead().filter(has_begun, film__isnull=False)


class Night(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="nights")
    host = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="hosted_nights")
    title = models.CharField(max_length=100)
    theme = models.CharField(max_length=100, blank=True)
    place = models.CharField(max_length=200, blank=True)
    note = models.TextField(blank=True, help_text="Markdown.")

    date = models.DateField(null=True)
    time = models.TimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    # These two follow from the three above. A night with no hour lasts its whole day.
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(default=undated_end, db_index=True)

    picker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="picked_nights")
    has_vote = models.BooleanField(default=True, help_text="False while it is left to the picker.")
    allows_rewatches = models.BooleanField(default=False)
    film = models.ForeignKey(
        Film, models.SET_NULL, null=True, related_name="+", help_text="Once it is settled."
    )

    is_called_off = models.BooleanField(default=False)
    is_imported = models.BooleanField(default=False, help_text="From a club’s sheet, with no host.")
    sheet_picker = models.ForeignKey(
        "clubs.SheetColumn", models.SET_NULL, null=True, related_name="picks"
    )
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0, help_text="Goes up with each change.")

    objects = NightQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(time=None) | Q(date__isnull=False), name="night_hour_has_a_date"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return url_for("night", self.token)

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def is_open(self) -> bool:
        """Whether guests can still answer and vote."""
        return not (self.is_called_off or self.is_over)

    @property
    def is_watched(self) -> bool:
        has_begun = self.starts_at is not None and self.starts_at <= timezone.now()
        return bool(self.film_id) and not self.is_called_off and (has_begun or self.is_imported)

    @property
    def days_away(self) -> int | None:
        today = timezone.localdate(timezone=ZoneInfo(self.time_zone))
        return (self.date - today).days if self.date else None

    @property
    def present_host(self) -> Member | None:
        """None once the host has left, and while they are suspended."""
        return self.host if self.host and self.host.is_active else None

    @property
    def shown_note(self) -> str:
        """A suspended host's words are hidden with them."""
        return "" if self.host and not self.host.is_active else self.note


class Guest(models.Model):
    """A member's place at a night. The host has one too."""

    class State(models.TextChoices):
        INVITED = "invited"
        COMING = "coming"
        MAYBE = "maybe"
        DECLINED = "declined"
        REMOVED = "removed"  # By the host, so the link no longer opens for them.

    ANSWERS = (State.COMING, State.MAYBE, State.DECLINED)
    VOTING = (State.COMING, State.MAYBE)
    EXPECTED = (State.INVITED, State.COMING, State.MAYBE)

    night = models.ForeignKey(Night, models.CASCADE, related_name="guests", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="night_places")
    state = models.CharField(max_length=8, choices=State)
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


class DateOption(models.Model):
    """A date on offer while the night has none."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="date_options")
    date = models.DateField()
    time = models.TimeField(null=True)

    class Meta:
        ordering = ["date", "time"]

    def __str__(self) -> str:
        return f"{self.date} for night {self.night_id}"


class DateVote(models.Model):
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="date_votes", db_index=False)
    option = models.ForeignKey(DateOption, models.CASCADE, related_name="votes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guest", "option"], name="date_vote_once")]

    def __str__(self) -> str:
        return f"Vote for date {self.option_id} by guest {self.guest_id}"


class Announcement(models.Model):
    """News of a night, which its events point to. It replaces earlier news of the same kind."""

    class Kind(models.TextChoices):
        PLANNED = "planned"
        DATED = "dated"
        MOVED = "moved"
        VOTE_OPENED = "vote_opened"
        SETTLED = "settled"
        CALLED_OFF = "called_off"
        BACK_ON = "back_on"
        HOST_LEFT = "host_left"
        TOMORROW = "tomorrow"
        YOUR_TURN = "your_turn"
        TIME_TO_SCORE = "time_to_score"
        ANSWERED = "answered"

    night = models.ForeignKey(Night, models.CASCADE, related_name="announcements")
    kind = models.CharField(max_length=13, choices=Kind)
    guest = models.ForeignKey(
        Guest, models.CASCADE, null=True, related_name="+", help_text="Who answered."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} announcement of night {self.night_id}"
