"""An import with no file, of entries whose films are known already, such as a club's scores."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.models import Member
from common.languages import in_english
from movies.imports.planning import Plan
from movies.imports.reading.history import Entry, FilmFacts, History
from movies.imports.saving import save_film_rows
from movies.imports.scores import DEFAULT_MAPPING
from movies.locks import lock_films
from movies.models import Film, Import, ImportFilm, ImportRow

MATCHED = ImportFilm.Status.MATCHED


@transaction.atomic
def import_known_films(
    member: Member, name: str, entries: Sequence[tuple[Film, Entry]], job: Import | None = None
) -> Import:
    """For a few hundred entries. Pass the `job` again to add more to the same report."""
    member.lock()
    lock_films({film.pk for film, _ in entries})
    job = job or member.imports.create(
        file_name=name,
        time_zone=member.time_zone,
        mapping=list(DEFAULT_MAPPING),
        state=Import.State.DONE,
    )
    films = dict(enumerate((film for film, _ in entries), start=job.rows.count() + 1))
    history = History(
        entries=[
            replace(entry, file=name, line=line, film=_facts(film))
            for line, (film, entry) in zip(films, entries, strict=True)
        ]
    )
    for step in Plan(job, history):
        subjects = []
        for rows in step.films.values():
            film = films[rows[0].line]
            with in_english():
                subject = ImportFilm(job=job, title=str(film), status=MATCHED, film=film)
            subject.facts = {"title": film.title, "year": film.year}
            subjects.append(subject)
            for row in rows:
                row.subject = subject
        ImportFilm.objects.bulk_create(subjects)
        saved = [(films[row.line].pk, row) for rows in step.films.values() for row in rows]
        save_film_rows(job, saved)
        ImportRow.objects.bulk_create(step.all_rows())
    return job


def _facts(film: Film) -> FilmFacts:
    directors = tuple(film.directors)
    return FilmFacts(film.title, year=film.year, imdb_id=film.imdb_id, directors=directors)
