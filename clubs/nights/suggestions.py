"""The films that a night's page offers to whoever chooses."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Member
from clubs.models import Night
from movies.models import Film
from recommend.cards import with_cards
from recommend.group_picks import picks_for


def suggestions(viewer: Member, night: Night, members: Sequence[Member]) -> dict[str, Any]:
    """The context of `clubs/nights/suggestions.html`. `members` are those who are coming."""
    guests = members or [viewer]
    most_seen = len(guests) if night.allows_rewatches else 0
    picks = picks_for(guests, Film.objects.public(), most_seen=most_seen)
    return {"picks": with_cards(viewer, picks)}
