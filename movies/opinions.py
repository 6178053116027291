"""Which opinion is a member's rating of a film. Pages, imports and merges all ask here.

The newest wins, whether it was given alone or on a viewing, and one with no date is the oldest.
An only-me viewing never changes a shared rating.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import Enum, auto
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Member
from movies.models import Rating, Viewing

_OLDEST = datetime.min.replace(tzinfo=UTC)


class Effect(Enum):
    """What an opinion does to the rating."""

    FIRST = auto()
    REPLACES = auto()
    CONFIRMS = auto()  # The stars stay, and take the newer date.
    NONE = auto()


@dataclass(frozen=True)
class Opinion:
    half_stars: int
    at: datetime | None
    on_private_viewing: bool = False
    wins_tie: bool = False  # What a member types comes after what they said earlier that day.

    def effect_on(self, rating: Rating | None) -> Effect:
        if rating is None:
            return Effect.FIRST
        if self.on_private_viewing and not rating.only_me:
            return Effect.NONE
        ours, theirs = age_order(self.at), age_order(rating.given_at)
        if self.at is None or ours < theirs or (ours == theirs and not self.wins_tie):
            return Effect.NONE
        return Effect.CONFIRMS if self.half_stars == rating.half_stars else Effect.REPLACES


def age_order(at: datetime | None) -> datetime:
    """A key that sorts opinions from the oldest to the newest."""
    return at or _OLDEST


def opinion_of(member: Member, viewing: Viewing) -> Opinion | None:
    """A viewing's stars are as old as the day of the viewing, however late it was logged."""
    if viewing.half_stars is None:
        return None
    at = None
    if viewing.watched_on:
        end_of_day = datetime.combine(viewing.watched_on, time.max, ZoneInfo(member.time_zone))
        at = min(end_of_day, timezone.now())
    return Opinion(viewing.half_stars, at, on_private_viewing=viewing.only_me, wins_tie=True)


def day_given(member: Member, rating: Rating) -> date | None:
    at = rating.given_at
    return at.astimezone(ZoneInfo(member.time_zone)).date() if at else None
