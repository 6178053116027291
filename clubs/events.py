from clubs.models import Guest
from clubs.nights.guests import pending_invitations
from notifications.kinds import EventKind

INVITED = EventKind(
    "invited",
    Guest,
    pending_invitations,
    lambda guest: guest.night.host,
    "clubs/events/invited.html",
)
