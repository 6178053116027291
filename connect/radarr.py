"""Secret addresses that Radarr reads as import lists."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from clubs.models import Club, Night
from connect.credentials import issue_credential
from connect.models import RadarrList
from movies.catalogue.tmdb_terms import publishable
from movies.models import Film, FilmList, ListItem, Mark


def radarr_lists_of(member: Member) -> QuerySet[RadarrList]:
    return RadarrList.objects.filter(member=member)


def add_radarr_list(
    member: Member,
    source: FilmList | Club | None = None,
    *,
    includes_only_me: bool = False,
    key: str = "",
) -> str:
    """Returns the secret of its address. No source means the member's watchlist."""
    film_list = source if isinstance(source, FilmList) else None
    club = source if isinstance(source, Club) else None
    if (film_list and film_list.member_id != member.pk) or (club and not _is_in(member, club.pk)):
        raise ValidationError(_("Choose one of your own lists or clubs."), code="not_yours")
    if film_list and film_list.only_me and not includes_only_me:
        raise ValidationError(
            _("That list is only me. Share it, or include the films that are only me."),
            code="list_is_only_me",
        )
    fields = {"film_list": film_list, "club": club, "includes_only_me": includes_only_me}
    return issue_credential(RadarrList, member, fields, key=key)


def revoke_radarr_list(member: Member, radarr_id: int) -> None:
    radarr_lists_of(member).filter(pk=radarr_id).delete()


def films_of(radarr: RadarrList) -> list[Film] | None:
    """None once the club is left or the list hidden: on an empty list, Radarr may delete films."""
    member = radarr.member
    if radarr.is_hidden:
        return None
    rows: QuerySet[Night] | QuerySet[ListItem] | QuerySet[Mark]
    if radarr.club_id:
        if not _is_in(member, radarr.club_id):
            return None
        rows = Night.objects.visible_to(member).filter(club=radarr.club_id).going_ahead().upcoming()
    else:
        if radarr.film_list_id:
            rows = ListItem.objects.filter(film_list=radarr.film_list_id).order_by("position")
        else:
            rows = member.marks.filter(kind=Mark.Kind.WATCHLIST).order_by("-posted_at", "-pk")
        if not radarr.includes_only_me:
            rows = rows.filter(only_me=False)
    return list(dict.fromkeys(row.film for row in rows.select_related("film") if row.film))


def as_radarr_items(films: Iterable[Film]) -> list[dict[str, object]]:
    """Custom Lists reads `id`, and StevenLu the other two. A null would fail the whole list."""
    items = (
        {"id": film.tmdb_id, "imdb_id": film.imdb_id, "title": publishable(film).title}
        for film in films
        if film.tmdb_id or film.imdb_id
    )
    return [{name: value for name, value in item.items() if value} for item in items]


def _is_in(member: Member, club_id: int) -> bool:
    return member.memberships.filter(club=club_id).exists()
