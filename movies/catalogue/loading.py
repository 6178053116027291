"""Loads whole catalogues, in steps short enough that members' own writes carry on."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from common.batching import batched, let_others_write
from movies.catalogue.comparing import Evidence, have_same_id
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.duplicates import find_duplicates
from movies.catalogue.facts import Source
from movies.catalogue.matching import match_unasked
from movies.catalogue.writes import add_from_source, store_from_source
from movies.models import Catalogue
from movies.titles import loose_key

FILMS_PER_STEP = 1_000


def load_films(
    films: Sequence[FilmDescription], source: Source = Source.MOVIELENS
) -> Iterator[int]:
    """Yields how many are done after each step. Loading again finishes an interrupted load."""
    done = 0
    doubtful: list[FilmDescription] = []
    for step in batched(films, FILMS_PER_STEP):
        with transaction.atomic():
            Catalogue.lock()
            clear = []
            for row, match in zip(step, match_unasked(step, from_source=True), strict=True):
                if match.is_missing or (
                    match.film and have_same_id(Evidence(row), Evidence(match.film))
                ):
                    clear.append((row, match.film))
                else:
                    doubtful.append(row)
            done += len(store_from_source(clear, source))
        yield done
        let_others_write()
    # A row that has only a title to go by waits for its namesakes, which may match better.
    for step in batched(sorted(doubtful, key=lambda row: loose_key(row.title)), FILMS_PER_STEP):
        done += len(add_from_source(step, source))
        yield done
    find_duplicates()
