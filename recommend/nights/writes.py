"""Writes to movie nights. Each but the first locks its night, so they happen one at a time."""

import datetime
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from accounts.notifying import notify
from movies.locks import lock_films
from movies.models import Film
from recommend.models import Guest, Night
from social.visibility import blocked_ids

MAX_GUESTS = 40
MAX_VOTES = 10

_DOUBLE_SUBMIT = datetime.timedelta(seconds=10)


@transaction.atomic
def plan_night(
    host: Member,
    title: str,
    *,
    date: datetime.date | None = None,
    allows_rewatches: bool = False,
    invited: Collection[Member] = (),
) -> Night:
    host.lock()
    fields = {"title": title, "date": date, "allows_rewatches": allows_rewatches}
    just_planned = host.hosted_nights.filter(created_at__gt=timezone.now() - _DOUBLE_SUBMIT)
    night = just_planned.filter(**fields).first() or host.hosted_nights.create(**fields)
    night.guests.get_or_create(member=host, state=Guest.State.COMING)
    invite(night, invited)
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
    Night.objects.filter(pk=night.pk).update(
        title=title, date=date, allows_rewatches=allows_rewatches
    )
    invite(night, invited)


@transaction.atomic
def invite(night: Night, members: Collection[Member]) -> None:
    _lock(night)
    present = night.guests.exclude(state=Guest.State.REMOVED).values_list("member", flat=True)
    new = {member.pk for member in members} - set(present) - blocked_ids(night.host)
    _check_room(night, len(new))
    night.guests.filter(member__in=new).delete()
    Guest.objects.bulk_create(
        Guest(night=night, member_id=member_id, state=Guest.State.INVITED) for member_id in new
    )
    notify(new)


@transaction.atomic
def accept(member: Member, night: Night) -> None:
    """For someone who was invited, or who has the link."""
    _lock(night)
    place = night.guests.filter(member=member).first()
    if not Night.objects.visible_to(member).filter(pk=night.pk).exists():
        raise ValidationError("You can’t join this night.")
    if place is None:
        _check_room(night, 1)
    night.guests.update_or_create(member=member, defaults={"state": Guest.State.COMING})


@transaction.atomic
def leave(member: Member, night: Night) -> None:
    """Declines, or withdraws with one's votes."""
    _lock(night)
    if member.pk == night.host_id:
        raise ValidationError("The host can’t leave, but can call the night off.")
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
        raise ValidationError(f"You have used all {MAX_VOTES} votes. Take one back first.")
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
        raise ValidationError("This night has been called off.")
    return locked


def _check_room(night: Night, newcomers: int) -> None:
    if night.guests.exclude(state=Guest.State.REMOVED).count() + newcomers > MAX_GUESTS:
        raise ValidationError(f"A night has room for {MAX_GUESTS} people, invited or coming.")


def _voter(member: Member, night: Night) -> Guest:
    if _lock(night).film_id:
        raise ValidationError("The film is settled, so the voting has closed.")
    guest = night.guests.filter(member=member, state=Guest.State.COMING).first()
    if guest is None:
        raise ValidationError("Say that you’re coming before you vote.")
    return guest
