"""Logging a finished film, and asking for its stars."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from common.limits import POSTS
from common.prepared import prepared
from connect.media_servers.payloads import Report
from connect.models import MediaServer, Play
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.matching import match_films
from movies.catalogue.member_films import add_film
from movies.diary import save_viewings, set_stars
from movies.models import Film, Rating, Viewing

Outcome = MediaServer.Outcome

# Going back over the ending, or a second server that reports the same play, is no new viewing.
SAME_PLAY = timedelta(hours=12)
ASKED_FOR = timedelta(days=14)
ASKED_AT_ONCE = 3
REMEMBERED_FOR = timedelta(days=365)


def log_report(server: MediaServer, report: Report) -> Outcome:
    if not report.user_name:  # News of the server itself, such as a film added to its library.
        return Outcome.UNFINISHED
    if report.user_name.strip().casefold() != server.user_name.casefold():
        return Outcome.OTHER_USER
    if not report.is_film:
        return Outcome.NOT_A_FILM
    if not report.is_finished:
        return Outcome.UNFINISHED
    now = timezone.now()
    if report.at and report.at < now - REMEMBERED_FOR:
        return Outcome.UNREADABLE  # Too old to tell from a repeat.
    return _log_play(server, report.film, min(report.at or now, now))


@transaction.atomic
def _log_play(server: MediaServer, description: FilmDescription, at: datetime) -> Outcome:
    member = server.member
    if not member.lock():
        raise ValidationError(_("This account is suspended."), code="suspended")
    if (film := _film_for(server, description)) is None:
        return Outcome.UNKNOWN_FILM
    day = at.astimezone(ZoneInfo(member.time_zone)).date()
    viewings, plays = member.viewings.filter(film=film), Play.objects.filter(member=member)
    near = plays.filter(film=film, finished_at__range=(at - SAME_PLAY, at + SAME_PLAY))
    if near.exists() or viewings.filter(watched_on=day).exists():
        return Outcome.REPEATED
    POSTS.enforce(member)
    # A shared rewatch would tell others of an earlier viewing that is only me.
    rewatch = (viewings if server.only_me else viewings.shared()).exists()
    # Not `log_viewing`, whose only-me switch would also hide what the member says of it later.
    viewing = Viewing(film=film, watched_on=day, rewatch=rewatch, only_me=server.only_me)
    save_viewings(member, [(viewing, ())])
    plays.create(member=member, film=film, viewing=viewing, finished_at=at)
    return Outcome.LOGGED


def _film_for(server: MediaServer, description: FilmDescription) -> Film | None:
    """What has no id may be a home video, so it never adds a film."""
    has_id = description.imdb_id or description.tmdb_id
    if not (has_id or (description.title and description.year)):
        return None
    film = match_films([description], server.member)[0].film
    if film is None and has_id and description.title:
        film = add_film(description, server.member, private=server.only_me)
        queue_catalogue_jobs()
    return film


def plays_to_rate(member: Member) -> list[Play]:
    return _unrated_plays(member.pk, timezone.now() - ASKED_FOR)


@prepared
def _unrated_plays(member_id: int, finished_after: datetime) -> QuerySet[Play]:
    rated_since = Rating.objects.filter(
        member=member_id, film=OuterRef("film"), posted_at__gte=OuterRef("finished_at")
    )
    plays = Play.objects.filter(
        ~Exists(rated_since),
        member=member_id,
        asks_for_stars=True,
        finished_at__gt=finished_after,
        viewing__isnull=False,
        viewing__half_stars=None,
    )
    return plays.select_related("film", "viewing").order_by("-finished_at")[:ASKED_AT_ONCE]


@transaction.atomic
def rate_play(member: Member, play_id: int, half_stars: int, *, share: bool = False) -> Viewing:
    member.lock()
    plays = Play.objects.filter(member=member, pk=play_id)
    if (viewing := member.viewings.filter(pk__in=plays.values("viewing")).first()) is None:
        raise ValidationError(_("That diary entry has been deleted."), code="viewing_gone")
    set_stars(viewing, half_stars, share=share)
    dismiss_play(member, play_id)
    return viewing


def dismiss_play(member: Member, play_id: int) -> None:
    Play.objects.filter(member=member, pk=play_id).update(asks_for_stars=False)


def forget_old_plays() -> None:
    Play.objects.filter(finished_at__lt=timezone.now() - REMEMBERED_FOR - SAME_PLAY).delete()
