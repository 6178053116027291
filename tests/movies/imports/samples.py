"""Small files in each format, written for these tests, and shorthands for importing them."""

import io
import zipfile
from datetime import UTC, datetime

from movies.imports import jobs
from movies.imports.reading.history import Answers
from movies.models import FilmList, ListItem, Mark, Rating, Review, Tag, Viewing

NOW = datetime(2026, 6, 1, tzinfo=UTC)

FILMS = "Date,Name,Year,Letterboxd URI\n"
RATINGS = "Date,Name,Year,Letterboxd URI,Rating\n"
DIARY = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
REVIEWS = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
IMDB = "Const,Your Rating,Date Rated,Title,Title Type,Year,Release Date,Directors\n"

LETTERBOXD = {
    "ratings.csv": RATINGS + "2021-05-01,Jaws,1975,https://boxd.it/a,4.5\n",
    "diary.csv": DIARY
    + '2020-01-03,Jaws,1975,https://boxd.it/e1,3,,"sea, club night",2020-01-02\n'
    + "2021-02-03,Jaws,1975,https://boxd.it/e2,4,Yes,,2021-02-01\n",
    "reviews.csv": REVIEWS
    + '2021-02-03,Jaws,1975,https://boxd.it/e2,4,Yes,"Teeth.\n\n<i>Big</i> ones.",,2021-02-01\n'
    + "2022-03-04,Amélie,2001,https://boxd.it/e3,,,Sweet.,,\n",
    "watched.csv": FILMS
    + "2020-01-03,Jaws,1975,https://boxd.it/a\n2022-03-04,Amélie,2001,https://boxd.it/b\n",
    "watchlist.csv": FILMS
    + "2022-06-01,Jaws,1975,https://boxd.it/a\n2022-06-01,Solaris,1972,https://boxd.it/c\n",
    "likes/films.csv": FILMS + "2021-05-01,Jaws,1975,https://boxd.it/a\n",
    "lists/water.csv": "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n"
    "2022-01-01,Water,,https://boxd.it/l,<b>Wet</b> films\n\nPosition,Name,Year,URL,Description\n"
    "1,Solaris,1972,https://boxd.it/c,An ocean\n2,Jaws,1975,https://boxd.it/a,\n",
    "deleted/diary.csv": DIARY + "2020-01-03,Alien,1979,https://boxd.it/e9,3,,,2020-01-02\n",
    "profile.csv": "Date Joined,Username,Given Name\n2019-01-01,someone,Some\n",
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def uploaded(member, content, name="upload.csv", **choices):
    """An import that has been previewed and started, but not yet run."""
    content = zipped(content) if isinstance(content, dict) else content
    answers = Answers(**{name: choices.pop(name) for name in Answers.__slots__ if name in choices})
    job = jobs.upload(
        member, name, content.encode() if isinstance(content, str) else content, answers
    )
    vars(job).update(choices)
    jobs.save_choices(job)
    jobs.start(job, in_background=False)
    return job


def run(job):
    jobs.run_import.call(job.pk)
    job.refresh_from_db()
    return job


def imported(member, content, name="upload.csv", **choices):
    return run(uploaded(member, content, name, **choices))


def undone(job):
    jobs.undo(job)
    return run(job)


def everything():
    """Every entry on the site, with its id."""
    models = (Rating, Viewing, Tag, Review, Mark, FilmList, ListItem)
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def counts():
    return {name: len(rows) for name, rows in everything().items() if rows}
