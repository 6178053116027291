"""Whose pick it is. The rota is a queue: whoever is given a night goes to its back."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.submissions import added_before, remember
from clubs.events import TURN_SWAPPED
from clubs.locks import lock_club, lock_night
from clubs.models import Club, Membership, Night
from clubs.nights.announcing import announce_turn, change
from clubs.nights.answers import add_guests
from clubs.permissions import require_membership, require_organiser, takes_part
from common.limits import POSTS
from notifications.writes import notify
from social.visibility import blocked_ids, can_see


def memberships_of(viewer: Member, club: Club) -> QuerySet[Membership]:
    """In the order of the rota."""
    visible = club.memberships.filter(can_see(viewer, "member__"))
    return visible.select_related("member").order_by("position", "pk")


def next_picker(viewer: Member, club: Club) -> Member | None:
    first = memberships_of(viewer, club).filter(in_rota=True).first()
    return first.member if first else None


@transaction.atomic
def swap_turns(actor: Member, club: Club, one: Member, other: Member, *, key: str = "") -> None:
    """They change places in the rota, and take each other's nights that have no film yet."""
    actor.lock()
    lock_club(club.pk)
    swapped = club.memberships.filter(member=other)
    if one == other or added_before(actor, key, swapped):  # A second tap must not swap back.
        return
    POSTS.enforce(actor)
    if actor not in (one, other):
        require_organiser(actor, club.pk)
    for member in (one, other):
        if not require_membership(member, club.pk).in_rota or member.pk in blocked_ids(actor):
            raise ValidationError(_("Both of them must be in the rota."), code="not_in_rota")
    pass_turn(club.pk, one.pk, other.pk)
    remember(actor, key, swapped.get())
    unpicked = club.nights.upcoming().going_ahead().filter(film=None, picker__in=[one, other])
    told = {actor}
    for night in list(unpicked):
        told.add(picker := other if night.picker_id == one.pk else one)
        _hand_over(actor, night, picker)
    for membership in club.memberships.filter(member__in={one, other} - told):
        notify(TURN_SWAPPED, membership, [membership.member_id])


@transaction.atomic
def set_in_rota(actor: Member, club: Club, member: Member, *, in_rota: bool) -> None:
    """Someone who sits out keeps their place in the queue, and is passed over."""
    lock_club(club.pk)
    if actor != member:
        require_organiser(actor, club.pk)
    club.memberships.filter(member=member).update(in_rota=in_rota)


def pass_turn(club_id: int | None, giver_id: int | None, taker_id: int | None) -> None:
    """Keeps the queue fair when a night changes hands. The caller has locked the club."""
    if club_id is None:
        return
    queue = Membership.objects.filter(club=club_id)
    giver, taker = (queue.filter(member=pk).first() for pk in (giver_id, taker_id))
    if giver and taker:
        giver.position, taker.position = taker.position, giver.position
    elif giver:
        giver.position = queue.aggregate(front=Min("position"))["front"] - 1
    elif taker:
        taker.position = back_of_queue(club_id)
    queue.bulk_update([each for each in (giver, taker) if each], ["position"])


def is_latest_turn(night: Night) -> bool:
    """Whether the night bears on the queue. Tidying the club's past must not reorder it."""
    if not night.is_over:
        return True
    later = Night.objects.going_ahead().filter(club=night.club_id, ends_at__gt=night.ends_at)
    overtaken = later.past() | later.filter(picker__in=[night.picker_id])
    return not (night.is_imported or overtaken.exists())


def back_of_queue(club_id: int) -> int:
    last = Membership.objects.filter(club=club_id).aggregate(back=Max("position"))["back"]
    return int(last or 0) + 1


def _hand_over(actor: Member, night: Night, picker: Member) -> None:
    lock_night(night)
    if not takes_part(picker, night):
        raise ValidationError(_("That member can’t pick for this night."), code="cannot_pick")
    add_guests(night, [picker.pk])
    change(night, picker=picker)
    announce_turn(night, actor)
