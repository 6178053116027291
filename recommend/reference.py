"""The reference: what MovieLens's people thought of films, learned once and kept without them."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.core.exceptions import ValidationError

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.loading import load_films
from movies.catalogue.sources.movielens import Folder, films_by_id, movielens_folder
from movies.catalogue.starter import starter_films
from movies.imports.scores import DEFAULT_MAPPING
from recommend.engine.dataset import DatasetError
from recommend.engine.forecast.model import Layer
from recommend.engine.forecast.storage import to_bytes
from recommend.engine.movielens import read_ratings
from recommend.film_facts import NO_IMDB_ID, KnownFilms, described_films
from recommend.models import StoredReference
from recommend.refitting import refit


class Step(StrEnum):
    READING = "reading"
    LEARNING = "learning"
    ADDING_FILMS = "adding_films"
    REFITTING = "refitting"


Progress = Callable[[Step, float], None]  # the step, and the share of it that is done


class Learned(NamedTuple):
    layer: Layer
    people: int
    ratings: int


def _quietly(step: Step, done: float) -> None:
    pass


def load_movielens(source: Path, progress: Progress = _quietly) -> StoredReference | None:
    """Adds the films of a folder or ZIP. If it has ratings and links, it becomes the reference.

    All is read before anything is written, so a broken source is refused with a ValidationError
    and changes nothing. Loading again finishes an interrupted load.
    """
    with movielens_folder(source, "movies.csv") as folder:
        films = films_by_id(folder)
        is_usable = (folder / "ratings.csv").exists() and any(f.imdb_id for f in films.values())
        learned = _learn_by_imdb(folder, films, progress) if is_usable else None
    for done in load_films(list(films.values())):
        progress(Step.ADDING_FILMS, done / len(films))
    if learned is None:
        return None
    stored = StoredReference(
        pk=1, data=to_bytes(learned.layer), people=learned.people, ratings=learned.ratings
    )
    stored.save()
    progress(Step.REFITTING, 0)
    refit()
    return stored


def read_reference(source: Path, films: dict[int, FilmDescription]) -> Layer:
    """By MovieLens's own ids. `films` says what they are, if the source does not."""
    with movielens_folder(source, "ratings.csv") as folder:
        if (folder / "movies.csv").exists():
            films = films | with_starter_facts(films_by_id(folder))
        return _learn(folder, described_films(films), _quietly).layer


def read_reference_by_imdb(source: Path) -> Layer:
    with movielens_folder(source, "links.csv") as folder:
        return _learn_by_imdb(folder, films_by_id(folder), _quietly).layer


def with_starter_facts(films: dict[int, FilmDescription]) -> dict[int, FilmDescription]:
    """The films as a new site would have them, which knows its starter films better."""
    starters = starter_films()
    by_id = {film.imdb_id: film for film in starters if film.imdb_id}
    by_name = {(film.title, film.year): film for film in starters}
    return {
        pk: (by_id.get(film.imdb_id) if film.imdb_id else by_name.get((film.title, film.year)))
        or film
        for pk, film in films.items()
    }


def _learn(folder: Folder, films: KnownFilms, progress: Progress) -> Learned:
    from recommend.engine.forecast.reference import learn_reference  # Pages need no sampler.

    try:
        ratings = read_ratings(
            folder / "ratings.csv", DEFAULT_MAPPING, lambda done: progress(Step.READING, done)
        )
    except DatasetError as error:
        raise ValidationError(str(error), code="unreadable") from error
    progress(Step.LEARNING, 0)
    layer = learn_reference(ratings, films.facts)
    return Learned(layer, int(ratings.members.max()) + 1, len(ratings.members))


def _learn_by_imdb(
    folder: Folder, films: dict[int, FilmDescription], progress: Progress
) -> Learned:
    known = described_films(with_starter_facts(films))
    learned = _learn(folder, known, progress)
    numbers, first = np.unique(known.imdb_numbers, return_index=True)
    real = numbers != NO_IMDB_ID
    layer = learned.layer.renumbered(numbers[real], known.facts.films[first[real]])
    return learned._replace(layer=layer)
