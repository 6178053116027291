"""Feeds damaged exports to the readers, and some on to the database, under a memory cap."""

import json
import random
import re
import zipfile
from pathlib import Path

from benchmarks.faults.fuzzing import fuzz, mutated
from benchmarks.faults.sites import new_site

OWN_EXPORT = Path(__file__).parents[2] / "tests" / "fixtures" / "export-1.zip"
MOVIE = {"movie": {"title": "Jaws", "year": 1975, "ids": {"imdb": "tt0073195", "tmdb": 578}}}
AT = "2020-01-01T20:00:00.000Z"
TRAKT = {
    "ratings-movies.json": [{"rated_at": AT, "rating": 8, **MOVIE}],
    "watched-history.json": [{"watched_at": AT, **MOVIE}],
    "comments-movies.json": [{"comment": {"comment": "Teeth", "spoiler": True}, **MOVIE}],
    "lists-lists.json": [{"name": "Sea", "ids": {"trakt": 5, "slug": "sea"}}],
    "lists-list-5-sea.json": [{"listed_at": AT, "rank": 1, "notes": "Wet", **MOVIE}],
}
TABLES = {
    "imdb.csv": "const,created,Title,You rated,Runtime (mins),Genres,Directors\n"
    "tt0073195,Wed Oct 24 10:33:43 2012,Jaws,8,124,sci_fi,Steven Spielberg\n",
    "sheet.csv": "Title;Year;Rating;Watched date;Tags\nJaws;1975;3,5;1/2/20 9:54 PM;a,b\n",
    "tool.csv": 'imdbID,tmdbID,Title,Rating10,Review\ntt1,5,Jaws,7,"<a href=\\"x\\">y</a>"\n',
}
VALUES = (
    *(b"", b"0", b"-1", b"1e99", b"9" * 5000, b"null", b"[]", b"{}", b"true", b"8/0", b"1/1e99"),
    *(b"\\ud800", b"\\u0000", b"&#0;", b"&#xD800;", b"9999-12-31T23:59:59-23:59", b"31/31/31"),
    *(b"0001-01-01T00:00:00+23:00", b"<b>" * 900, b"<ol start=x><li>", "İ²½٣".encode() * 200),
)


def fuzz_imports(postgresql: bool) -> str:
    """Mutated exports are imported and undone, or refused."""
    with new_site(postgresql) as (site, _):
        site.run("migrate")
        return site.python(
            "from benchmarks.faults import fuzz_imports as f; print(f.run())"
        ).strip()


def run() -> str:
    from django.core.exceptions import ValidationError
    from django.db import transaction

    from movies.imports import jobs, planning, previews
    from movies.imports.reading.history import Answers, QuestionError
    from tests import cast
    from tests.movies.imports import samples

    member = cast.member("alice")
    own = zipfile.ZipFile(OWN_EXPORT)
    trakt = {name: json.dumps(items) for name, items in TRAKT.items()}
    uploads = [{name: own.read(name) for name in own.namelist() if "/" not in name}] + [
        {name: text.encode() for name, text in files.items()}
        for files in (samples.LETTERBOXD, TABLES, trakt)
    ]

    @transaction.atomic
    def attempt(chance: random.Random) -> None:
        files = chance.choice(uploads)
        name = chance.choice(list(files))
        damaged = chance.choice([mutated, _with_odd_values])(files[name], chance)
        content = chance.choice(
            [
                damaged,
                samples.zipped(files | {name: damaged}),
                mutated(samples.zipped(files), chance),
            ]
        )
        try:
            job = jobs.upload(member, name, content, Answers(10, "dmy", "seen"))
        except QuestionError as question:
            raise ValidationError(str(question)) from question
        if chance.random() < 0.25:  # slow beside reading
            previews.make_preview(job, planning.read(job))
            jobs.start(job, in_background=False)
            assert samples.run(job).state == "done"
            samples.undone(job)
            assert samples.counts() == {}
        transaction.set_rollback(True)

    return fuzz(attempt, ValidationError)


def _with_odd_values(content: bytes, chance: random.Random) -> bytes:
    parts = re.split(rb'([,;"\n]|: )', content)
    for _ in range(chance.randint(1, 2)):
        parts[chance.randrange(0, len(parts), 2)] = chance.choice(VALUES)
    return b"".join(parts)
