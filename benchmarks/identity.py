"""Whether real histories meet on the same films, in any order and around a MovieLens load.

FILMTRUST_TEST_DATA=… python -m benchmarks.identity [--list] [RUN…]

In each run a new site has every file in `exports/` imported by a different member, in an order
shuffled by the run's name. No question is answered and no moderator merges anything.

A row's true film is its IMDb id. Letterboxd's files have none, so their rows are judged only
where another file or MovieLens gives just one id for that title and year. To judge such rows
fully, the "blind" runs rewrite the Trakt and Criticker files in Letterboxd's layout, with
only a title, a year and an address, and keep the ids aside as the truth.

- asked: a file's films that wait for its member, of all the files' films.
- wrong: judged rows on a film that has another id, or that a row with another id was first on.
- split: true films that are on more than one film of the site, of all the true films.
- changed: films whose year or IMDb id the load replaced, or whose title it lost.
- renamed: films that the load gave an English title in place of the one that a row gave.
- listed: the pairs left for moderators. It includes splits that cannot be judged.
"""

import argparse
import csv
import io
import os
import random
from collections import Counter, defaultdict
from pathlib import Path

import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
django.setup()

from django.core.management import call_command  # noqa: E402

from filmtrust.database.upgrades import prepare_database  # noqa: E402
from filmtrust.moderation.duplicates import merge_sure_duplicates  # noqa: E402
from movies.catalogue.comparing import Evidence  # noqa: E402
from movies.catalogue.descriptions import FilmDescription  # noqa: E402
from movies.catalogue.duplicates import find_duplicates  # noqa: E402
from movies.catalogue.loading import load_films  # noqa: E402
from movies.catalogue.sources.movielens import films_by_id  # noqa: E402
from movies.catalogue.starter import load_starter_films  # noqa: E402
from movies.imports import jobs, planning  # noqa: E402
from movies.models import Film, ImportFilm, LikelyDuplicate  # noqa: E402
from movies.titles import title_key  # noqa: E402
from tests import cast  # noqa: E402
from tests.movies.imports import samples  # noqa: E402

DATA = Path(os.environ["FILMTRUST_TEST_DATA"])
BLIND_ADDRESS = "https://letterboxd.com/film/"
# How many of the files come before the load.
RUNS = {"first": 0, "last": 99, "blind-last": 99}


def blinded(member, path):
    """The file's films in Letterboxd's layout. Each address ends with the IMDb id."""
    job = jobs.upload(member, path.name, path.read_bytes())
    text = io.StringIO(samples.FILMS)
    text.seek(0, io.SEEK_END)
    csv.writer(text).writerows(
        ("2024-01-01", film.title, film.year, BLIND_ADDRESS + film.imdb_id)
        for film in planning.Plan(job, planning.read(job)).films
        if film.imdb_id
    )
    return text.getvalue()


def bring(path, number, *, blind):
    member = cast.member(f"member{number}")
    if blind and path.name.startswith(("trakt", "criticker")):
        samples.imported(member, blinded(member, path), "watched.csv")
    else:
        samples.imported(member, path.read_bytes(), path.name)


def load(catalogue):
    before = {film.pk: film for film in Film.objects.all()}
    list(load_films(catalogue))
    merge_sure_duplicates()
    pairs = [(before[new.pk], new) for new in Film.objects.filter(pk__lte=max(before))]
    changed = [
        f"{old} became {new}"
        for old, new in pairs
        if old.year not in (None, new.year)
        or old.imdb_id not in ("", new.imdb_id)
        or title_key(old.title) not in Evidence(new).keys
    ]
    renamed = [f"{old} to {new}" for old, new in pairs if old.title != new.title]
    return {"changed": (changed, 0), "renamed": (renamed, 0)}


def true_ids(subjects, catalogue):
    rows = {subject: FilmDescription(**subject.facts) for subject in subjects}
    named = defaultdict(set)
    for film in [*rows.values(), *catalogue]:
        for key in Evidence(film).keys if film.imdb_id else ():
            named[key, film.year].add(film.imdb_id)
    for subject, row in rows.items():
        hidden = row.letterboxd_uri.partition(BLIND_ADDRESS)[2]
        ids = {row.imdb_id or hidden} - {""} or named[title_key(row.title), row.year]
        if len(ids) == 1:
            yield subject, min(ids)


def judge(catalogue):
    subjects = list(ImportFilm.objects.select_related("film").order_by("pk"))
    asked = [str(each) for each in subjects if each.status == "waiting"]
    judged = list(true_ids([each for each in subjects if each.film], catalogue))
    holders = dict(Film.objects.exclude(imdb_id="").values_list("imdb_id", "pk"))
    first_ids, films_of, wrong = {}, defaultdict(set), []
    for subject, imdb_id in judged:
        if (subject.film.imdb_id or first_ids.setdefault(subject.film_id, imdb_id)) != imdb_id:
            wrong.append(f"{subject} {imdb_id} on {subject.film} {subject.film.imdb_id}")
        else:
            films_of[imdb_id] |= {subject.film_id, holders.get(imdb_id, subject.film_id)}
    split = [
        " / ".join(map(str, Film.objects.filter(pk__in=films)))
        for films in films_of.values()
        if len(films) > 1
    ]
    return {
        "asked": (asked, len(subjects)),
        "wrong": (wrong, len(judged)),
        "split": (split, len(films_of)),
    }


def run(name, catalogue, *, listing):
    call_command("flush", interactive=False, verbosity=0)
    load_starter_films()
    paths = sorted(DATA.glob("exports/*"))
    random.Random(name).shuffle(paths)
    steps = list(enumerate(paths))
    for number, path in steps[: RUNS[name]]:
        bring(path, number, blind="blind" in name)
    by_the_load = load(catalogue)
    for number, path in steps[RUNS[name] :]:
        bring(path, number, blind="blind" in name)
    find_duplicates()
    ids = Counter(Film.objects.exclude(imdb_id="").values_list("imdb_id", flat=True))
    pairs = LikelyDuplicate.objects.select_related("film", "other")
    found = (
        judge(catalogue)
        | by_the_load
        | {
            "ids on two films": ([each for each, count in ids.items() if count > 1], 0),
            "listed": ([f"{pair.film} / {pair.other}" for pair in pairs], 0),
        }
    )
    print(f"\n{name}")
    for what, (cases, total) in found.items():
        share = f" of {total:,} ({len(cases) / total:.2%})" if total else ""
        print(f"  {what}: {len(cases):,}{share}", flush=True)
        if listing and cases:
            print("    " + "; ".join(cases), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--list", action="store_true", help="name each case")
    parser.add_argument("runs", nargs="*", metavar="RUN", help=", ".join(RUNS))
    options = parser.parse_args()
    prepare_database()
    films = films_by_id(DATA / "movielens-catalogue").values()
    for each in options.runs or RUNS:
        run(each, films, listing=options.list)
