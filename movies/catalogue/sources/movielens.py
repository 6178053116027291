"""Reads the catalogue of a MovieLens data set: `movies.csv`, and `links.csv` if it is there."""

import csv
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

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
                raise _unreadable(_("There is no %(name)s in %(folder)s."), name=name, folder=top)
            yield folder
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        message = _("%(file)s is neither a folder nor a sound ZIP file.")
        raise _unreadable(message, file=source) from error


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
            raise _unreadable(_("movies.csv: film %(id)s has no title."), id=movie_id)
        if not (movie_id.isdecimal() and len(movie_id) <= 18):
            raise _unreadable(_("movies.csv: “%(title)s” has no numeric id."), title=film.title)
        films[int(movie_id)] = film
    return films


def _unreadable(message: str, **values: object) -> ValidationError:
    return ValidationError(message % values, code="unreadable")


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
            message = _("%(file)s, line %(line)s: %(fault)s.")
            raise _unreadable(message, file=path.name, line=reader.line_num, fault=error) from error
        except UnicodeDecodeError as error:
            raise _unreadable(_("%(file)s is not UTF-8 text."), file=path.name) from error
