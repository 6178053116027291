"""Writes to movie nights. Each but the first locks its night, so they happen one at a time."""

import datetime
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Member
from accounts.submissions import added_before, remember
from clubs.events import INVITED
from clubs.models import Guest, Night
from common.limits import POSTS
from common.validation import TextRule
from movies.locks import lock_films
from movies.models import Film
from notifications.writes import notify
from social.visibility import blocked_ids

MAX_GUESTS = 40
MAX_VOTES = 10
TITLE = TextRule("A night’s name", 100, required=True, one_line=True)


@transaction.atomic
def plan_night(
    host: Member,
    title: str,
    *,
    date: datetime.date | None = None,
    allows_rewatches: bool = False,
    invited: Collection[Member] = (),
    key: str = "",
) -> Night:
    host.lock()
    night = added_before(host, key, host.hosted_nights.all())
    if night is None:
        night = remember(host, key, host.hosted_nights.create())
        night.guests.create(member=host, state=Guest.State.COMING)
    edit_night(night, title, date=date, allows_rewatches=allows_rewatches, invited=invited)
    return night


@transaction.atomic
def edit_night(
    night: Night,
    title: str,
    *,
    date: datetime.date | None,
    allows_rewatches: bool,
    invited: Collection[Member] = (),
) -> None:
    night.host.lock()
    POSTS.enforce(night.host)
    changes = {"title": TITLE.clean(title), "date": date, "allows_rewatches": allows_rewatches}
    Night.objects.filter(pk=night.pk).update(**changes)
    vars(night).update(changes)
    invite(night, invited)


@transaction.atomic
def invite(night: Night, members: Collection[Member]) -> None:
    _lock(night)
    present = night.guests.exclude(state=Guest.State.REMOVED).values_list("member", flat=True)
    new = {member.pk for member in members} - set(present) - blocked_ids(night.host)
    _check_room(night, len(new))
    night.guests.filter(member__in=new).delete()
    for member_id in sorted(new):
        guest = night.guests.create(member_id=member_id, state=Guest.State.INVITED)
        notify(INVITED, guest, [member_id])


@transaction.atomic
def accept(member: Member, night: Night) -> None:
    """For someone who was invited, or who has the link."""
    _lock(night)
    place = night.guests.filter(member=member).first()
    if not Night.objects.visible_to(member).filter(pk=night.pk).exists():
        raise ValidationError("You can’t join this night.", code="cannot_join")
    if place is None:
        _check_room(night, 1)
    night.guests.update_or_create(member=member, defaults={"state": Guest.State.COMING})


@transaction.atomic
def leave(member: Member, night: Night) -> None:
    """Declines, or withdraws with one's votes."""
    _lock(night)
    if member.pk == night.host_id:
        raise ValidationError(
            "The host can’t leave, but can call the night off.", code="host_cannot_leave"
        )
    night.guests.filter(member=member).exclude(state=Guest.State.REMOVED).delete()


@transaction.atomic
def remove_guest(night: Night, member: Member) -> None:
    leave(member, night)
    night.guests.get_or_create(member=member, state=Guest.State.REMOVED)


@transaction.atomic
def vote(member: Member, night: Night, film: Film) -> None:
    votes = _voter(member, night).votes
    lock_films([film.pk])
    if votes.exclude(film=film).count() >= MAX_VOTES:
        raise ValidationError(
            f"You have used all {MAX_VOTES} votes. Take one back first.", code="too_many_votes"
        )
    votes.get_or_create(film=film)


@transaction.atomic
def withdraw_vote(member: Member, night: Night, film: Film) -> None:
    _voter(member, night).votes.filter(film=film).delete()


@transaction.atomic
def settle(night: Night, film: Film | None) -> None:
    """With no film, opens the voting again."""
    _lock(night)
    lock_films([film.pk] if film else [])
    Night.objects.filter(pk=night.pk).update(film=film)


@transaction.atomic
def call_off(night: Night) -> None:
    _lock(night).delete()


def _lock(night: Night) -> Night:
    locked = Night.objects.select_for_update().filter(pk=night.pk).first()
    if locked is None:
        raise ValidationError("This night has been called off.", code="night_gone")
    return locked


def _check_room(night: Night, newcomers: int) -> None:
    if night.guests.exclude(state=Guest.State.REMOVED).count() + newcomers > MAX_GUESTS:
        raise ValidationError(
            f"A night has room for {MAX_GUESTS} people, invited or coming.", code="night_full"
        )


def _voter(member: Member, night: Night) -> Guest:
    if _lock(night).film_id:
        raise ValidationError(
            "The film is settled, so the voting has closed.", code="voting_closed"
        )
    guest = night.guests.filter(member=member, state=Guest.State.COMING).first()
    if guest is None:
        raise ValidationError("Say that you’re coming before you vote.", code="not_coming")
    return guest
