"""Writes that plan a night, change it and call it off."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any, TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Member
from accounts.submissions import added_before, remember
from clubs import rota
from clubs.locks import lock_club, lock_night
from clubs.models import Club, Guest, Night
from clubs.models.nights import undated_end
from clubs.nights.announcing import Kind, announce, announce_turn, audience, change, retract
from clubs.nights.answers import add_guests, invite
from clubs.nights.times import Slot, check_slot, check_time_zone, span
from clubs.permissions import require_membership, require_open, require_part, require_runs
from clubs.record.scores import guard_record, refuse_if_scored
from common.limits import POSTS
from common.validation import TextRule
from social.visibility import blocked_ids

MAX_DATE_OPTIONS = 6
TITLE = TextRule(gettext_lazy("A night’s name"), 100, required=True, one_line=True)
THEME = TextRule(gettext_lazy("A theme"), 100, one_line=True)
PLACE = TextRule(gettext_lazy("A place"), 200, one_line=True)
NOTE = TextRule(gettext_lazy("A note"), 2_000)
_TEXTS = {"title": TITLE, "theme": THEME, "place": PLACE, "note": NOTE}


class Details(TypedDict, total=False):
    """What is left out stays as it is."""

    theme: str
    place: str
    note: str
    allows_rewatches: bool
    picker: Member | None
    time_zone: str
    dates: Sequence[Slot]  # One is the night's date. Several are put to a vote.
    has_happened: bool  # Allows a date in the past.
    invited: Collection[Member]


@transaction.atomic
def plan_night(
    host: Member, title: str, *, club: Club | None = None, key: str = "", **details: Unpack[Details]
) -> Night:
    """A club's night invites the whole club."""
    host.lock()
    if earlier := added_before(host, key, host.hosted_nights.filter(club=club)):
        edit_night(host, earlier, title, **details)
        return earlier
    if club:
        lock_club(club.pk)
        require_membership(host, club.pk)
    night = host.hosted_nights.create(club=club, time_zone=host.time_zone)
    night.guests.create(member=host, state=Guest.State.COMING)
    _apply(host, night, title, details)
    if club:
        add_guests(night, club.memberships.values_list("member", flat=True))
    if night.is_open:
        announce(night, Kind.PLANNED, [])
    return remember(host, key, night)


@transaction.atomic
def edit_night(actor: Member, night: Night, title: str, **details: Unpack[Details]) -> None:
    """A new date, hour or place is announced, to those who had said no as well."""
    actor.lock()
    lock_night(night)
    require_runs(actor, night)
    before, old_date = _whereabouts(night), night.date
    told = audience(night, but=actor, states=(*Guest.EXPECTED, Guest.State.DECLINED))
    _apply(actor, night, title, details)
    if _whereabouts(night) != before and night.is_open:
        retract(night, Kind.DATED, Kind.MOVED)
        announce(night, Kind.DATED if night.date and not old_date else Kind.MOVED, told)
        if old_date and night.date != old_date:  # Their no was to the old date.
            declined = night.guests.filter(state=Guest.State.DECLINED).exclude(member=actor)
            night.announcements.filter(guest__in=declined).delete()
            declined.update(state=Guest.State.INVITED)


@transaction.atomic
def choose_date(actor: Member, night: Night, option_id: int) -> None:
    """Ends the vote on dates. Whoever ticked this one and has not answered is down as coming."""
    actor.lock()
    lock_night(night)
    require_runs(actor, night)
    if option := night.date_options.filter(pk=option_id).first():
        able = night.guests.filter(date_votes__option=option, state=Guest.State.INVITED)
        able.update(state=Guest.State.COMING)
        edit_night(actor, night, night.title, dates=[Slot(option.date, option.time)])
    elif night.date is None:
        raise ValidationError(_("That date is no longer on offer."), code="date_gone")


@transaction.atomic
def call_off(actor: Member, night: Night) -> None:
    """The night stays, marked as called off. Its picker has the next turn."""
    lock_night(night)
    require_runs(actor, night)
    if night.is_called_off:
        return
    refuse_if_scored(night)
    change(night, is_called_off=True)
    night.announcements.exclude(kind=Kind.ANSWERED).delete()
    if rota.is_latest_turn(night):
        rota.pass_turn(night.club_id, night.picker_id, None)
    if not night.is_over:
        announce(night, Kind.CALLED_OFF, audience(night, but=actor))


@transaction.atomic
def put_back_on(actor: Member, night: Night) -> None:
    lock_night(night)
    require_runs(actor, night)
    if not night.is_called_off:
        return
    change(night, is_called_off=False)
    retract(night, Kind.CALLED_OFF)
    if rota.is_latest_turn(night):
        rota.pass_turn(night.club_id, None, night.picker_id)
    if not night.is_over:
        announce(night, Kind.BACK_ON, audience(night, but=actor))
        announce_turn(night, actor)


@transaction.atomic
def take_over(member: Member, night: Night) -> None:
    """Any guest may host a night whose host has left."""
    lock_night(night)
    require_part(member, night)
    require_open(night)
    if night.present_host not in (None, member):
        raise ValidationError(_("This night has a host."), code="has_host")
    change(night, note=night.shown_note, host=member)
    night.guests.update_or_create(member=member, defaults={"state": Guest.State.COMING})
    retract(night, Kind.HOST_LEFT)


@transaction.atomic
def delete_night(actor: Member, night: Night) -> None:
    """For a mistake. Guests' viewings stay in their diaries."""
    lock_night(night)
    require_runs(actor, night)
    if not night.is_over and audience(night, but=actor):
        raise ValidationError(
            _("Guests may be counting on this night. Call it off, so that they are told."),
            code="night_has_guests",
        )
    guard_record(actor, night)
    if night.is_open:
        rota.pass_turn(night.club_id, night.picker_id, None)
    night.delete()


def slots_of(night: Night) -> list[Slot]:
    """The night's date, or else those on offer."""
    if night.date:
        return [Slot(night.date, night.time)]
    return [Slot(option.date, option.time) for option in night.date_options.all()]


def _whereabouts(night: Night) -> tuple[object, ...]:
    return slots_of(night), night.time is not None and night.starts_at, night.place


def _apply(actor: Member, night: Night, title: str, details: Details) -> None:
    POSTS.enforce(actor)
    given: dict[str, Any] = {"title": title, **details}
    fields: dict[str, Any] = {
        name: rule.clean(given[name]) for name, rule in _TEXTS.items() if name in given
    }
    fields["allows_rewatches"] = details.get("allows_rewatches", night.allows_rewatches)
    change(night, **fields, **_reschedule(night, details))
    invite(actor, night, details.get("invited", ()))
    if "picker" in details and details["picker"] != night.picker:
        _set_picker(actor, night, details["picker"])


def _reschedule(night: Night, details: Details) -> dict[str, Any]:
    """Stores the dates on offer, and returns the night's own fields that change."""
    before = slots_of(night)
    slots = list(dict.fromkeys(details.get("dates", before)))
    zone = details.get("time_zone", night.time_zone)
    if (set(slots), zone) == (set(before), night.time_zone):
        return {}
    check_time_zone(zone)
    if len(slots) > MAX_DATE_OPTIONS:
        raise ValidationError(
            ngettext(
                "Offer at most %(count)s date.", "Offer at most %(count)s dates.", MAX_DATE_OPTIONS
            )
            % {"count": MAX_DATE_OPTIONS},
            code="too_many_dates",
        )
    may_be_past = len(slots) == 1 and details.get("has_happened", False)
    for slot in slots:
        check_slot(slot, zone, may_be_past=may_be_past or slot in before)
    date, time = slots[0] if len(slots) == 1 else (None, None)
    if date != night.date:
        refuse_if_scored(night)
        retract(night, Kind.TOMORROW, Kind.TIME_TO_SCORE)
    _offer(night, slots if len(slots) > 1 else [])

    starts_at: datetime.datetime | None = None
    if date:
        starts_at, ends_at = span(slots[0], zone)
    else:
        ends_at = max([undated_end(), *(span(slot, zone)[1] for slot in slots)])
    when = {"date": date, "time": time, "time_zone": zone}
    return when | {"starts_at": starts_at, "ends_at": ends_at}


def _offer(night: Night, slots: Sequence[Slot]) -> None:
    """A date that stays on offer keeps its votes, even at another hour."""
    offered = {Slot(option.date, option.time): option for option in night.date_options.all()}
    dropped = [option for slot, option in offered.items() if slot not in slots]
    for slot in (slot for slot in slots if slot not in offered):
        if option := next((each for each in dropped if each.date == slot.date), None):
            dropped.remove(option)
            night.date_options.filter(pk=option.pk).update(time=slot.time)
        else:
            night.date_options.create(date=slot.date, time=slot.time)
    for option in dropped:
        option.delete()


def _set_picker(actor: Member, night: Night, picker: Member | None) -> None:
    if picker:
        if picker.pk in blocked_ids(actor) | blocked_ids(night.host or actor):
            raise ValidationError(_("That member can’t pick for this night."), code="cannot_pick")
        if night.club_id:
            require_membership(picker, night.club_id)
        invite(actor, night, [picker])
    if (
        not night.is_called_off
        and not (night.is_over and night.picker_id)
        and rota.is_latest_turn(night)
    ):
        rota.pass_turn(night.club_id, night.picker_id, picker.pk if picker else None)
    change(night, picker=picker, sheet_picker=None, has_vote=picker is None)
    announce_turn(night, actor)
