"""Which film each of a file's films is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from accounts.models import Member
from common.batching import batched
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.matching import Match, match_films
from movies.catalogue.member_films import add_files_films, attach_facts
from movies.imports.planning import Step, label
from movies.imports.reading.history import Television
from movies.imports.reasons import Reason
from movies.locks import lock_films
from movies.models import Catalogue, Film, Import, ImportFilm, ImportRow
from movies.models.films import WELL_KNOWN
from movies.titles import title_key

MAX_CANDIDATES = 12
LATE_YEARS_DOUBTED = 3
FILMS_MATCHED_TOGETHER = 20_000  # More than a real history has. It bounds the memory.

Status = ImportFilm.Status


@dataclass(frozen=True, kw_only=True)
class RowMatch(Match):
    named: FilmDescription  # The row, with the title that the film would have for everyone.
    television: Television

    @property
    def status(self) -> Status:
        """What the import will do with it."""
        if self.film:
            return Status.MATCHED
        if self.television is Television.PROBABLY:
            # "Fargo: The Crocodile" is not worth a question about "Fargo".
            titles = {title_key(film.title) for film in self.candidates}
            return Status.WAITING if title_key(self.named.title) in titles else Status.LEFT_OUT
        if self.candidates or self.television is Television.PERHAPS:
            return Status.WAITING
        return Status.ADDED if self.named.title else Status.LEFT_OUT


def identity(facts: dict[str, Any]) -> tuple[Any, ...]:
    """What stays the same from one export of a history to the next."""
    ids = tuple(facts.get(name) or None for name in ID_FIELDS)
    return facts["title"], facts.get("year"), ids if any(ids) else tuple(facts.get("directors", ()))


def find_matches(
    member: Member, films: Mapping[FilmDescription, Television]
) -> dict[FilmDescription, RowMatch]:
    """What an earlier import added, or the member chose, stands: they are never asked twice."""
    earlier = ImportFilm.objects.filter(
        job__member=member,
        status__in=[Status.ADDED, Status.CHOSEN],
        film__in=Film.objects.visible_to(member),
    ).exclude(job__state=Import.State.UNDONE)
    settled = {
        identity(each.facts): Match(each.film)
        for each in earlier.select_related("film").order_by("status", "pk")
    }
    matches = {
        film: settled.get(identity(vars(film)), match)
        for batch in batched(films, FILMS_MATCHED_TOGETHER)
        for film, match in match_file(batch, member).items()
    }
    is_english = _has_english_titles(matches)
    return {
        film: RowMatch(
            **vars(match),
            named=film if is_english else by_original_title(film),
            television=films[film],
        )
        for film, match in matches.items()
    }


def match_file(rows: Sequence[FilmDescription], member: Member) -> dict[FilmDescription, Match]:
    """If most rows are well-known films but for a later year, that may be the year watched. They
    are then asked about, and not added as remakes."""
    matches = dict(zip(rows, match_films(rows, member), strict=True))
    enough = max(LATE_YEARS_DOUBTED, len(rows) // 2 + 1)
    bare = [row for row in rows if row == FilmDescription(row.title, year=row.year)]
    missing = [row for row in bare if row.year and matches[row].is_missing]
    if len(missing) < enough:
        return matches
    doubts = {}
    yearless = match_films([FilmDescription(row.title) for row in missing], member)
    for row, match in zip(missing, yearless, strict=True):
        namesakes = [match.film] if match.film else match.candidates
        older = [film for film in namesakes if (film.year or 0) < (row.year or 0)]
        if any(film.fame >= WELL_KNOWN for film in older):
            doubts[row] = Match(candidates=tuple(older))
    return matches | doubts if len(doubts) >= enough else matches


def by_original_title(film: FilmDescription) -> FilmDescription:
    if not film.original_title:
        return film
    titles = (film.title, *film.other_titles)
    return replace(film, title=film.original_title, original_title="", other_titles=titles)


def _has_english_titles(matches: Mapping[FilmDescription, Match]) -> bool:
    """Whether the titles that the file has translated are mostly those that catalogues use."""
    agree = [
        title_key(row.title) == title_key(match.film.title)
        for row, match in matches.items()
        if row.original_title and match.film and match.film.checked
    ]
    return sum(agree) * 2 > len(agree)


def skip_left_out(step: Step, matches: Mapping[FilmDescription, RowMatch]) -> None:
    """The rows keep their values, so that the member can still choose a film for them."""
    for film, rows in step.films.items():
        if matches[film].status is Status.LEFT_OUT:
            reason = Reason.LIKE_TELEVISION if film.title else Reason.UNKNOWN_ID
            for row in rows:
                row.settle(ImportRow.Outcome.SKIPPED, reason)


def add_missing_films(job: Import, matches: dict[FilmDescription, RowMatch]) -> list[ImportFilm]:
    """Adds films and fills gaps in them. Gives the unsaved record of each match, in order."""
    missing = {row: each.named for row, each in matches.items() if each.status is Status.ADDED}
    added: dict[FilmDescription, Film] = {}
    if missing:
        films = add_files_films(list(missing.values()), job.member, job.pk, private=job.only_me)
        added = dict(zip(missing, films, strict=True))
    # What an only-me file says of a film would show that somebody has brought it.
    known = {
        each.named: each.film.pk
        for each in matches.values()
        if each.film and (each.film.private or not job.only_me)
    }
    if known:
        attach_facts(known, job.member, job.pk)
    records = []
    for row, match in matches.items():
        records.append(
            ImportFilm(
                job=job,
                title=label(row),
                facts={
                    name: value for name, value in vars(row).items() if value or name == "title"
                },
                status=match.status,
                film=added.get(row, match.film),
                candidates=[candidate.pk for candidate in match.candidates[:MAX_CANDIDATES]],
            )
        )
    return records


def lock_matches(
    member: Member, matches: dict[FilmDescription, RowMatch]
) -> dict[FilmDescription, RowMatch]:
    """Locks the matched films. A row whose film has been merged or deleted is matched again."""
    if not matches:
        return matches
    Catalogue.lock()
    wanted = {match.film.pk for match in matches.values() if match.film}
    left = set(Film.objects.filter(pk__in=wanted).values_list("pk", flat=True))
    if stale := [row for row, match in matches.items() if match.film and match.film.pk not in left]:
        again = find_matches(member, {row: matches[row].television for row in stale})
        matches = matches | {row: replace(again[row], named=matches[row].named) for row in stale}
    lock_films({match.film.pk for match in matches.values() if match.film})
    return matches
