"""Who is at a night and how they voted, as far as one viewer may know."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from accounts.models import Member
from clubs.models import Guest, Night, NightVote
from movies.models import Film
from social.visibility import can_see


def places_of(member: Member) -> QuerySet[Guest]:
    """The member's place at each night that they are invited or coming to."""
    places = member.night_places.filter(can_see(member, "night__host__"))
    return places.exclude(state=Guest.State.REMOVED).select_related("night__host")


def pending_invitations(member: Member) -> QuerySet[Guest]:
    return places_of(member).filter(state=Guest.State.INVITED)


def guests_of(viewer: Member, night: Night) -> list[Guest]:
    """A block with the host ends a guest's part. One between guests hides each from the other."""
    host = viewer if viewer == night.host else night.host
    guests = night.guests.filter(can_see(viewer, "member__"), can_see(host, "member__"))
    present = guests.exclude(state=Guest.State.REMOVED)
    return list(present.select_related("member").order_by("member__username"))


def voters(guests: Sequence[Guest]) -> dict[Film, list[Member]]:
    """Who voted for each film. The most votes come first, and of equals the first put forward."""
    members = {guest.pk: guest.member for guest in guests}
    found = defaultdict(list)
    for vote in NightVote.objects.filter(guest__in=members).select_related("film").order_by("pk"):
        found[vote.film].append(members[vote.guest_id])
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))
