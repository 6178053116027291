"""Who is at a night and how they voted, as far as one viewer may know."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import QuerySet

from accounts.models import Member, Viewer
from clubs.models import DateOption, DateVote, Guest, Night, NightVote
from common.prepared import prepared
from movies.models import Film
from social.visibility import blocked_ids, can_see, prepared_for_viewer


def if_visible(viewer: Member, member: Member | None) -> Member | None:
    """For a member who came with another row, such as a night's picker."""
    is_visible = member and member.is_active and member.pk not in blocked_ids(viewer)
    return member if is_visible else None


def guests_of(viewer: Member, night: Night) -> list[Guest]:
    """A block with the host ends a guest's part. One between guests hides each from the other."""
    host = viewer if night.host_id in (None, viewer.pk) else night.host
    return _guests(viewer, night.pk, blocked_ids(host or viewer))


@prepared_for_viewer
def _guests(viewer: Viewer, night_id: int, blocked_by_host: Collection[int]) -> QuerySet[Guest]:
    guests = Guest.objects.filter(can_see(viewer, "member__"), night=night_id)
    present = guests.exclude(state=Guest.State.REMOVED).exclude(member__in=blocked_by_host)
    return present.select_related("member").order_by("member__username")


def voters(guests: Sequence[Guest]) -> dict[Film, list[Member]]:
    """Who voted for each film. The most votes come first, and of equals the first put forward."""
    members = {guest.pk: guest.member for guest in guests if guest.state in Guest.VOTING}
    found = defaultdict(list)
    for vote in _votes(members):
        found[vote.film].append(members[vote.guest_id])
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@prepared
def _votes(guest_ids: Collection[int]) -> QuerySet[NightVote]:
    return NightVote.objects.filter(guest__in=guest_ids).select_related("film").order_by("pk")


def date_voters(night: Night, guests: Sequence[Guest]) -> dict[DateOption, list[Member]]:
    """Who can make each date on offer, the earliest first."""
    if night.date:
        return {}
    members = {guest.pk: guest.member for guest in guests}
    found = defaultdict(list)
    for vote in DateVote.objects.filter(guest__in=members).order_by("pk"):
        found[vote.option_id].append(members[vote.guest_id])
    return {option: found[option.pk] for option in night.date_options.all()}
