"""Reads the catalogue of a MovieLens data set: `movies.csv`, and `links.csv` if it is there."""

import csv
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.exceptions import ValidationError

from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.titles import parse_movielens_title

Folder = Path | zipfile.Path


@contextmanager
def movielens_folder(source: Path, name: str) -> Iterator[Folder]:
    """The folder that holds the file of this name. Damage to a ZIP is refused as it is met."""
    try:
        with ExitStack() as stack:
            top: Folder = source
            if not source.is_dir():
                top = zipfile.Path(stack.enter_context(zipfile.ZipFile(source)))
            # The ZIPs that GroupLens publishes hold one folder.
            folders: list[Folder] = [top, *(each for each in top.iterdir() if each.is_dir())]
            folder = next((each for each in folders if (each / name).exists()), None)
            if folder is None:
                raise ValidationError(f"There is no {name} in {top}.", code="unreadable")
            yield folder
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise ValidationError(
            f"{source} is neither a folder nor a sound ZIP file.", code="unreadable"
        ) from error


def films_by_id(folder: Folder) -> dict[int, FilmDescription]:
    """Reads to the end, so that a bad line is found before anything is loaded."""
    links = {}
    if (folder / "links.csv").exists():
        rows = _rows(folder / "links.csv", "movieId", "imdbId", "tmdbId")
        links = {movie_id: (imdb_id, tmdb_id) for movie_id, imdb_id, tmdb_id in rows}
    films = {}
    for movie_id, text, genres in _rows(folder / "movies.csv", "movieId", "title", "genres"):
        title, other_titles, year = parse_movielens_title(text)
        imdb_id, tmdb_id = links.get(movie_id, ("", ""))
        film = FilmDescription(
            title=title or text,
            other_titles=other_titles,
            year=year,
            genre_mask=genre_mask(genres),
            imdb_id=imdb_id,
            tmdb_id=int(tmdb_id[:12]) if tmdb_id.isdecimal() else None,
        )
        if not film.title:
            raise ValidationError(f"movies.csv: film {movie_id} has no title.", code="unreadable")
        if not (movie_id.isdecimal() and len(movie_id) <= 18):
            raise ValidationError(
                f"movies.csv: “{film.title}” has no numeric id.", code="unreadable"
            )
        films[int(movie_id)] = film
    return films


def _rows(path: Folder, *columns: str) -> Iterator[list[str]]:
    with path.open("r", encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        try:
            for row in reader:
                values = [row.get(column) for column in columns]
                if None in values or None in row:
                    raise csv.Error(f"expected the columns {','.join(columns)}")
                yield [value or "" for value in values]
        except csv.Error as error:
            raise ValidationError(
                f"{path.name}, line {reader.line_num}: {error}.", code="unreadable"
            ) from error
        except UnicodeDecodeError as error:
            raise ValidationError(f"{path.name} is not UTF-8 text.", code="unreadable") from error
