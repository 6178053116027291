"""A film's trailer, and where it can be watched in a member's country. Both come from TMDB.

Offers change every week, so they are fetched when a member looks, and kept for a day.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import Member
from common.countries import country_choices, country_of_time_zone
from movies.catalogue.source_settings import shows_tmdb, tmdb_token
from movies.catalogue.sources.tmdb import Tmdb
from movies.models import Availability, Film

FRESH_FOR = timedelta(days=1)

_WAYS = {
    "stream": pgettext_lazy("way to watch", "Stream"),
    "free": pgettext_lazy("way to watch", "Free"),
    "rent": pgettext_lazy("way to watch", "Rent"),
    "buy": pgettext_lazy("way to watch", "Buy"),
}


@dataclass(frozen=True)
class WhereToWatch:
    country: str  # Empty if the member's is not known.
    trailer_url: str = ""
    ways: tuple[tuple[str, list[str]], ...] = ()  # Each way's label, and its providers.
    is_known: bool = False
    is_fresh: bool = False


def where_to_watch(film: Film, member: Member) -> WhereToWatch | None:
    """What is stored, without asking TMDB. None if TMDB has nothing to say of this film."""
    if not (film.tmdb_id and shows_tmdb()):
        return None
    country = member.country or country_of_time_zone(member.time_zone)
    stored = Availability.objects.filter(tmdb_id=film.tmdb_id).first()
    if stored is None:
        return WhereToWatch(country)
    providers = stored.providers.get(country, {})
    return WhereToWatch(
        country,
        stored.trailer_url,
        tuple((str(label), providers[way]) for way, label in _WAYS.items() if way in providers),
        is_known=True,
        is_fresh=timezone.now() - stored.fetched_at < FRESH_FOR,
    )


def fetch_availability(film: Film) -> None:
    """Raises `ServiceError` if TMDB is in trouble."""
    if not (film.tmdb_id and (token := tmdb_token())):
        return
    with Tmdb(token, for_member=True) as tmdb:
        found = tmdb.ways_to_watch(film.tmdb_id)
    fields = found._asdict() | {"fetched_at": timezone.now()}
    Availability.objects.update_or_create(tmdb_id=film.tmdb_id, defaults=fields)


def set_country(member: Member, country: str) -> None:
    if country not in dict(country_choices()):
        raise ValidationError(_("Choose a country from the list."), code="unknown_country")
    member.country = country
    Member.objects.filter(pk=member.pk).update(country=country)
