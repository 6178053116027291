"""Writes that choose a night's film, and guests' votes on its date."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Member
from clubs.locks import lock_night
from clubs.models import Guest, Night
from clubs.nights.announcing import Kind, announce, audience, change, retract
from clubs.nights.answers import take_place
from clubs.permissions import require_going_ahead, require_open, require_part, require_runs
from clubs.record.scores import refuse_if_scored
from movies.catalogue.usage import update_visibility
from movies.locks import lock_films
from movies.models import Film

MAX_VOTES = 10


@transaction.atomic
def vote(member: Member, night: Night, film: Film) -> None:
    lock_films([film.pk])
    votes = _voter(member, night).votes
    if votes.exclude(film=film).count() >= MAX_VOTES:
        raise ValidationError(
            ngettext(
                "You have used your %(count)s vote. Take it back first.",
                "You have used all %(count)s votes. Take one back first.",
                MAX_VOTES,
            )
            % {"count": MAX_VOTES},
            code="too_many_votes",
        )
    votes.get_or_create(film=film)
    update_visibility([film.pk])


@transaction.atomic
def withdraw_vote(member: Member, night: Night, film: Film) -> None:
    lock_films([film.pk])
    _voter(member, night).votes.filter(film=film).delete()
    update_visibility([film.pk])


@transaction.atomic
def settle(actor: Member, night: Night, film: Film) -> None:
    """Names the film, outright or after a vote. It can be named after the night, too."""
    lock_films([film.pk])
    _lock_for_chooser(actor, night)
    if night.film_id == film.pk:
        return
    refuse_if_scored(night)
    change(night, film=film)
    update_visibility([film.pk])
    retract(night, Kind.YOUR_TURN, Kind.VOTE_OPENED, Kind.SETTLED)
    if night.is_open:
        announce(night, Kind.SETTLED, audience(night, but=actor))


@transaction.atomic
def unsettle(actor: Member, night: Night) -> None:
    """Takes the film back. If it had been put to a vote, the voting opens again."""
    _lock_for_chooser(actor, night)
    if night.film_id:
        refuse_if_scored(night)
        change(night, film=None)
        retract(night, Kind.SETTLED, Kind.TIME_TO_SCORE)
        _announce_vote(actor, night)


@transaction.atomic
def open_vote(actor: Member, night: Night) -> None:
    """The picker leaves the film to a vote."""
    _lock_for_chooser(actor, night)
    require_open(night)
    if not night.has_vote:
        change(night, has_vote=True)
        _announce_vote(actor, night)


@transaction.atomic
def vote_for_date(member: Member, night: Night, option_id: int, *, can_come: bool = True) -> None:
    lock_night(night)
    votes = take_place(member, night).date_votes
    option = night.date_options.filter(pk=option_id).first()
    if option is None:
        raise ValidationError(_("That date is no longer on offer."), code="date_gone")
    if can_come:
        votes.get_or_create(option=option)
    else:
        votes.filter(option=option).delete()


def _lock_for_chooser(actor: Member, night: Night) -> None:
    lock_night(night)
    require_part(actor, night)
    if actor.pk != night.picker_id:
        require_runs(actor, night)
    require_going_ahead(night)


def _voter(member: Member, night: Night) -> Guest:
    lock_night(night)
    require_part(member, night)
    require_open(night)
    if night.film_id:
        raise ValidationError(
            _("The film is settled, so the voting has closed."), code="voting_closed"
        )
    if not night.has_vote:
        raise ValidationError(_("The picker has not opened a vote."), code="no_vote")
    guest = night.guests.filter(member=member, state__in=Guest.VOTING).first()
    if guest is None:
        raise ValidationError(_("Say that you’re coming before you vote."), code="not_coming")
    return guest


def _announce_vote(actor: Member, night: Night) -> None:
    if night.has_vote and night.is_open and not night.film_id:
        announce(night, Kind.VOTE_OPENED, audience(night, but=actor))
