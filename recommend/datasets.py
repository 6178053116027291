"""A data set together with what is known of its films, for commands that need no site."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.movielens import films_by_id
from recommend.engine.dataset import Dataset, read_dataset
from recommend.engine.forecast.model import NO_LAYER, Model
from recommend.film_facts import described_films
from recommend.reference import read_reference, with_starter_facts


def read_with_films(folder: Path) -> tuple[Dataset, dict[int, FilmDescription]]:
    """Every film in the folder's `movies.csv`, if it has one, is among the data set's."""
    dataset = read_dataset(folder)
    if not (folder / "movies.csv").exists():
        return dataset, {}
    films = _each_id_once(with_starter_facts(films_by_id(folder)))
    return dataset._replace(films=np.union1d(dataset.films, np.array([*films], np.int64))), films


def read_with_knowledge(folder: Path, reference: Path | None) -> tuple[Dataset, Model]:
    """With the model of a site that has its films and no ratings. Ids are the reference's."""
    dataset, films = read_with_films(folder)
    layer = read_reference(reference, films) if reference else NO_LAYER
    return dataset, Model(
        described_films(films).facts, layer.renumbered(dataset.films, dataset.films)
    )


def _each_id_once(films: dict[int, FilmDescription]) -> dict[int, FilmDescription]:
    """MovieLens gives some TMDB ids to two films. On a site, only the first may have it."""
    imdb_ids, tmdb_ids = set[str](), set[int | None]()
    for pk, film in films.items():
        if film.imdb_id and film.imdb_id in imdb_ids:
            films[pk] = replace(films[pk], imdb_id="")
        if film.tmdb_id and film.tmdb_id in tmdb_ids:
            films[pk] = replace(films[pk], tmdb_id=None)
        imdb_ids.add(film.imdb_id)
        tmdb_ids.add(film.tmdb_id)
    return films
