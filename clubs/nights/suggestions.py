"""The films that a night's page offers to whoever chooses."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Member
from clubs.models import Night
from recommend.cards import with_cards
from recommend.group_picks import picks_for


def suggestions(viewer: Member, night: Night, members: Sequence[Member]) -> dict[str, Any]:
    """The context of `clubs/nights/suggestions.html`. `members` are those who are coming."""
    picks = picks_for(members or [viewer], allows_rewatches=night.allows_rewatches)
    return {"picks": with_cards(viewer, picks)}
