"""Writes to a night's guest list."""

from collections.abc import Collection, Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Member
from clubs.events import INVITED
from clubs.locks import lock_night
from clubs.models import Guest, Night
from clubs.nights.announcing import Kind, announce, audience, change, retract
from clubs.permissions import require_open, require_runs
from clubs.record.scores import guard_record
from notifications.writes import notify
from social.visibility import blocked_ids

MAX_GUESTS = 120


@transaction.atomic
def invite(actor: Member, night: Night, members: Collection[Member]) -> None:
    lock_night(night)
    require_runs(actor, night)
    member_ids = {member.pk for member in members} - blocked_ids(actor)
    night.guests.filter(member__in=member_ids, state=Guest.State.REMOVED).delete()
    add_guests(night, member_ids)


def add_guests(night: Night, member_ids: Iterable[int]) -> None:
    """Invites those who have no place yet. The caller has locked the night."""
    new = set(member_ids) - set(night.guests.values_list("member", flat=True))
    new -= blocked_ids(night.host) if night.host else set()
    _check_room(night, len(new))
    for member_id in sorted(new):
        guest = night.guests.create(member_id=member_id, state=Guest.State.INVITED)
        notify(INVITED, guest, [member_id] if night.is_open else [])


@transaction.atomic
def answer(member: Member, night: Night, state: str = Guest.State.COMING) -> None:
    """Yes, maybe or no, from a guest or from someone who has the link. The host is told."""
    if state not in Guest.ANSWERS:
        raise ValidationError(_("Answer yes, maybe or no."), code="unknown_answer")
    lock_night(night)
    guest = take_place(member, night)
    if guest.state != state:
        guest.state = state
        guest.save(update_fields=["state"])
        if night.host_id not in (None, member.pk):
            announce(night, Kind.ANSWERED, [night.host_id], guest=guest)


def take_place(member: Member, night: Night) -> Guest:
    """The member's place, which is new if they came by the link. The night is locked."""
    if not Night.objects.visible_to(member).filter(pk=night.pk).exists():
        raise ValidationError(_("You can’t join this night."), code="cannot_join")
    require_open(night)
    if guest := night.guests.filter(member=member).first():
        return guest
    _check_room(night, 1)
    return night.guests.create(member=member, state=Guest.State.INVITED)


@transaction.atomic
def remove_guest(actor: Member, night: Night, member: Member) -> None:
    """They lose their votes and their score, and the link stops opening for them."""
    lock_night(night)
    require_runs(actor, night)
    if member.pk in (night.host_id, actor.pk):
        raise ValidationError(_("You can’t remove yourself or the host."), code="cannot_remove")
    guard_record(actor, night, member)
    drop_guest(night, member)
    night.guests.create(member=member, state=Guest.State.REMOVED)


def drop_guest(night: Night, member: Member) -> None:
    """If it was their pick, it goes to a vote. The night is locked."""
    night.guests.filter(member=member).delete()
    if night.picker_id == member.pk and not night.film_id:
        change(night, picker=None, has_vote=True)
        retract(night, Kind.YOUR_TURN)
        if night.is_open:
            announce(night, Kind.VOTE_OPENED, audience(night))


def has_room(night: Night, newcomers: int = 1) -> bool:
    return night.guests.exclude(state=Guest.State.REMOVED).count() + newcomers <= MAX_GUESTS


def _check_room(night: Night, newcomers: int) -> None:
    if newcomers and not has_room(night, newcomers):
        raise ValidationError(
            ngettext(
                "A night has room for %(count)s person, invited or coming.",
                "A night has room for %(count)s people, invited or coming.",
                MAX_GUESTS,
            )
            % {"count": MAX_GUESTS},
            code="night_full",
        )
