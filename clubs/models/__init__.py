from clubs.models.clubs import Club, Membership
from clubs.models.connections import CalendarFeed, ClubChannel
from clubs.models.discussion import NightMessage
from clubs.models.nights import Announcement, DateOption, DateVote, Guest, Night, NightVote
from clubs.models.sheets import SheetColumn, SheetScore, SheetUpload

__all__ = [
    "Announcement",
    "CalendarFeed",
    "Club",
    "ClubChannel",
    "DateOption",
    "DateVote",
    "Guest",
    "Membership",
    "Night",
    "NightMessage",
    "NightVote",
    "SheetColumn",
    "SheetScore",
    "SheetUpload",
]
