"""Keeps TMDB's data within its terms, which cover plain facts too.

Nothing is kept for six months or after the key has gone, and nothing is passed on.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from common.batching import batched, let_others_write
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.facts import Source, describe_without
from movies.catalogue.source_settings import tmdb_token
from movies.catalogue.writes import withdraw_facts
from movies.locks import FILMS_PER_STEP
from movies.models import Availability, Film

KEEP_FOR = timedelta(days=175)
KEEP_AVAILABILITY_FOR = timedelta(days=14)


def publishable(film: Film) -> Film | FilmDescription:
    """The plain facts that may leave the site, as in RDF or an export: never a synopsis or cast."""
    if any(claim["source"] == Source.TMDB for claim in film.claims):
        return describe_without(film, Source.TMDB)
    return film


def remove_old_tmdb_data() -> None:
    """Removes what could not be refreshed in time, and all of it once the key is gone."""
    now = timezone.now()
    is_on = bool(tmdb_token())
    Availability.objects.filter(fetched_at__lte=now - KEEP_AVAILABILITY_FOR * is_on).delete()
    is_old = Q(tmdb_fetched_at__lte=now - KEEP_FOR * is_on)
    # A merge can bring TMDB's facts to a film without their date.
    is_undated = Q(tmdb_fetched_at=None, claims__icontains=f'"source": "{Source.TMDB}"')
    film_ids = Film.objects.filter(is_old | is_undated).values_list("pk", flat=True)
    for batch in batched(list(film_ids), FILMS_PER_STEP):
        forget_tmdb_facts(batch, due_at=None)
        let_others_write()


def forget_tmdb_facts(film_ids: Sequence[int], *, due_at: datetime | None) -> None:
    withdraw_facts(film_ids, Source.TMDB)
    Film.objects.filter(pk__in=film_ids).update(tmdb_fetched_at=None, tmdb_due_at=due_at)
