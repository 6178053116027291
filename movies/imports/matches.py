"""Which film each of a file's films is."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Member
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.matching import Match, match_films
from movies.catalogue.writes import match_or_add_films
from movies.imports.planning import label
from movies.models import Import, ImportFilm

MAX_CANDIDATES = 12

Status = ImportFilm.Status


def identity(facts: dict[str, Any]) -> tuple[Any, ...]:
    """What stays the same from one export of a history to the next."""
    ids = tuple(facts.get(name) or None for name in ID_FIELDS)
    return facts["title"], facts.get("year"), ids if any(ids) else tuple(facts.get("directors", ()))


def find_matches(member: Member, films: Sequence[FilmDescription]) -> dict[FilmDescription, Match]:
    """What an earlier import added, or the member chose, stands: they are never asked twice."""
    earlier = ImportFilm.objects.filter(
        job__member=member, status__in=[Status.ADDED, Status.CHOSEN], film__isnull=False
    ).exclude(job__state=Import.State.UNDONE)
    settled = {
        identity(each.facts): Match(each.film)
        for each in earlier.select_related("film").order_by("status", "pk")
    }
    return {
        film: settled.get(identity(vars(film)), match)
        for film, match in zip(films, match_films(films), strict=True)
    }


def add_missing_films(job: Import, matches: dict[FilmDescription, Match]) -> list[ImportFilm]:
    """Gives the unsaved record of each match, in order."""
    missing = [film for film, match in matches.items() if match.is_missing]
    found = match_or_add_films(missing, job.member) if missing else []
    added = dict(zip(missing, found, strict=True))
    records = []
    for film, match in (matches | added).items():
        if match.film:
            status = Status.ADDED if film in added else Status.MATCHED
        else:
            status = Status.WAITING if match.candidates else Status.LEFT_OUT
        records.append(
            ImportFilm(
                job=job,
                title=label(film),
                facts={
                    name: value for name, value in vars(film).items() if value or name == "title"
                },
                status=status,
                film=match.film,
                candidates=[candidate.pk for candidate in match.candidates[:MAX_CANDIDATES]],
            )
        )
    return records
