"""Writes to clubs, and to who belongs to them."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.administration import CLUB_NAME
from accounts.models import Member, new_token
from accounts.submissions import added_before, remember
from clubs.chat import chats_of
from clubs.events import ADDED
from clubs.locks import lock_club, lock_night, lock_nights
from clubs.models import Club, Guest, Membership, Night
from clubs.nights.announcing import Kind, announce, audience, change, retract
from clubs.nights.answers import add_guests, drop_guest, has_room
from clubs.permissions import require_membership, require_organiser
from clubs.rota import back_of_queue, pass_turn
from clubs.sheets.columns import offer_columns_named_for
from common.limits import POSTS
from notifications.writes import notify
from social.visibility import blocked_ids

MAX_MEMBERS = 100


@transaction.atomic
def start_club(
    founder: Member, name: str, *, members: Collection[Member] = (), key: str = ""
) -> Club:
    founder.lock()
    club = added_before(founder, key, Club.objects.visible_to(founder))
    if club is None:
        club = remember(founder, key, Club.objects.create())
        club.memberships.create(member=founder, is_organiser=True, position=1)
    rename_club(founder, club, name)
    add_members(founder, club, members)
    return club


@transaction.atomic
def rename_club(actor: Member, club: Club, name: str) -> None:
    actor.lock()
    POSTS.enforce(actor)
    _lock_for_organiser(actor, club)
    club.name = CLUB_NAME.clean(name)
    if not club.name:
        raise ValidationError(_("A club’s name can’t be empty."), code="required")
    club.save(update_fields=["name"])


@transaction.atomic
def add_members(actor: Member, club: Club, members: Collection[Member]) -> None:
    """Each is told, and can leave."""
    actor.lock()
    POSTS.enforce(actor)
    _lock_for_organiser(actor, club)
    for member in members:
        if member.pk in blocked_ids(actor) or club.memberships.filter(member=member).exists():
            continue
        member.night_places.filter(night__club=club, state=Guest.State.REMOVED).delete()
        if membership := join_club(member, club):
            notify(ADDED, membership, [member.pk])


@transaction.atomic
def join_club(member: Member, club: Club) -> Membership | None:
    """The newcomer is invited to the nights to come. None if they belonged already."""
    lock_club(club.pk)
    if club.memberships.filter(member=member).exists():
        return None
    if club.memberships.count() >= MAX_MEMBERS:
        raise ValidationError(
            ngettext(
                "A club has room for %(count)s member.",
                "A club has room for %(count)s members.",
                MAX_MEMBERS,
            )
            % {"count": MAX_MEMBERS},
            code="club_full",
        )
    membership = club.memberships.create(member=member, position=back_of_queue(club.pk))
    for night in club.nights.upcoming().going_ahead():
        lock_night(night)
        add_guests(night, [member.pk] if has_room(night) else [])
        pass_turn(club.pk, None, night.picker_id)  # Whoever has a night stays behind the newcomer.
    offer_columns_named_for(member, club)
    return membership


def joinable_by(member: Member) -> QuerySet[Club]:
    """The clubs whose link opens for the member. A block with an organiser closes it."""
    hostile = Membership.objects.filter(is_organiser=True, member__in=blocked_ids(member))
    return Club.objects.exclude(pk__in=hostile.values("club"))


@transaction.atomic
def leave_club(member: Member, club: Club) -> None:
    """Their scores stay in the record. The longest-standing member succeeds a last organiser."""
    lock_club(club.pk)
    club.memberships.filter(member=member).delete()
    club.columns.filter(member=member).update(member=None)
    for night in club.nights.upcoming():
        withdraw_from(night, member)
    remaining = club.memberships.order_by("-member__is_active", "-is_organiser", "joined_at", "pk")
    if successor := remaining.first():
        remaining.filter(pk=successor.pk).update(is_organiser=True)
    else:
        _dissolve(club)


@transaction.atomic
def remove_member(actor: Member, club: Club, member: Member) -> None:
    """The link to join changes, and the links of the nights to come stop opening for them."""
    _lock_for_organiser(actor, club)
    if member == actor:
        raise ValidationError(_("You can’t remove yourself. Leave the club instead."), code="own")
    if club.memberships.filter(member=member).exists():
        leave_club(member, club)
        renew_link(actor, club)
        for night in club.nights.upcoming().exclude(pk__in=club.nights.watched()):
            night.guests.update_or_create(member=member, defaults={"state": Guest.State.REMOVED})


@transaction.atomic
def set_organiser(actor: Member, club: Club, member: Member, *, is_organiser: bool) -> None:
    _lock_for_organiser(actor, club)
    require_membership(member, club.pk)
    club.memberships.filter(member=member).update(is_organiser=is_organiser)
    if not club.memberships.filter(is_organiser=True, member__is_active=True).exists():
        raise ValidationError(
            _("A club needs an organiser. Make someone else one first."), code="last_organiser"
        )


@transaction.atomic
def renew_link(actor: Member, club: Club) -> None:
    _lock_for_organiser(actor, club)
    club.token = new_token()
    club.save(update_fields=["token"])


@transaction.atomic
def delete_club(actor: Member, club: Club) -> None:
    _lock_for_organiser(actor, club)
    _dissolve(club)


def withdraw_from(night: Night, member: Member) -> None:
    """Takes a member out of a night to come. If they were its host, the others are told."""
    lock_night(night)
    is_removed = night.guests.filter(member=member, state=Guest.State.REMOVED).exists()
    if not (is_removed or night.is_watched):  # Once it has begun, their place holds their score.
        drop_guest(night, member)
    if night.host_id == member.pk:
        change(night, host=None)
        if night.is_open:
            announce(night, Kind.HOST_LEFT, audience(night, but=member))


@transaction.atomic
def announce_suspension(host: Member, *, is_suspended: bool) -> None:
    """A suspended host's nights need a new one, until the host is restored."""
    nights = host.hosted_nights.upcoming().going_ahead()
    lock_nights(nights)
    for night in nights:
        if is_suspended:
            announce(night, Kind.HOST_LEFT, audience(night, but=host))
        else:
            retract(night, Kind.HOST_LEFT)


@transaction.atomic
def leave_everything(member: Member) -> None:
    """Before an account is deleted. Its nights stay for their guests, without its own words."""
    hosted = list(member.hosted_nights.values_list("pk", flat=True))
    clubs = Club.objects.visible_to(member)
    attended = Night.objects.upcoming().filter(guests__member=member)
    lock_nights(Night.objects.filter(Q(pk__in=hosted) | Q(pk__in=attended)), also=clubs)
    for club in clubs:
        club.columns.filter(member=member).delete()
        leave_club(member, club)
    for night in attended:
        withdraw_from(night, member)
    nights = Night.objects.filter(pk__in=hosted)
    nights.update(place="", note="")
    others = Guest.objects.exclude(member=member).exclude(state=Guest.State.REMOVED)
    nights.filter(club=None).exclude(pk__in=others.values("night")).delete()


def _dissolve(club: Club) -> None:
    """Its nights stay for their guests, as one-off nights."""
    club.nights.filter(guests=None).delete()
    chats_of(club.pk).delete()
    Club.objects.filter(pk=club.pk).delete()


def _lock_for_organiser(actor: Member, club: Club) -> None:
    lock_club(club.pk)
    require_organiser(actor, club.pk)
