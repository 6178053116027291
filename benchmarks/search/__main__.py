"""How often search puts the meant film first, and what it costs, with the MovieLens catalogue.

FILMTRUST_TEST_DATA=… python -m benchmarks.search [held_out | tuning]
"""

import csv
import io
import os
import random
import statistics
import sys
import time
import tracemalloc
from collections import Counter
from pathlib import Path

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
os.environ.update(DATABASE_URL="")
django.setup()

from django.contrib.auth.models import AnonymousUser  # noqa: E402
from django.core.management import call_command  # noqa: E402

from movies.catalogue.index import FilmIndex  # noqa: E402
from movies.catalogue.search import search_film_ids, search_films  # noqa: E402
from movies.catalogue.starter import load_starter_films  # noqa: E402
from movies.models import Film  # noqa: E402

VIEWER = AnonymousUser()
SAMPLE = 300


def accuracy(name):
    """Misses are named only for the tuning list."""
    with Path(__file__).with_name(f"{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    right, asked = Counter(), Counter(row["kind"] for row in rows)
    for row in rows:
        found = search_films(row["query"], VIEWER, limit=3)
        if found and found[0].imdb_id == row["imdb_id"]:
            right[row["kind"]] += 1
        elif name == "tuning":
            print(f"  {row['query']!r} meant {row['film']}, found {[str(film) for film in found]}")
    kinds = ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in asked.items())
    print(f"{name}: {right.total()} of {len(rows)} first ({kinds})")


def drawn_titles():
    """The lists favour famous films, so this also asks for films drawn from the whole catalogue."""
    films = random.Random(1).sample(list(Film.objects.order_by("pk").values_list("title")), SAMPLE)
    for name, typed in {
        "whole title": lambda title: title,
        "fourth letter dropped": lambda title: title[:3] + title[4:],
        "first three letters": lambda title: title[:3],
    }.items():
        times, right = [], 0
        for (title,) in films:
            start = time.process_time()
            found = search_film_ids(typed(title), VIEWER)
            times.append(1000 * (time.process_time() - start))
            right += Film.objects.filter(pk__in=found[:1], title=title).exists()
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"Drawn films, {name}: {right} of {SAMPLE} put that title first; "
            f"processor time {median:.1f} ms median, {p95:.1f} ms p95"
        )


def index_size():
    start = time.process_time()
    FilmIndex().catch_up()
    seconds = time.process_time() - start
    tracemalloc.start()
    index = FilmIndex()
    index.catch_up()
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    print(f"Index of {Film.objects.count():,} films: {megabytes:.0f} MB, built in {seconds:.1f} s")


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    load_starter_films()
    catalogue = Path(os.environ["FILMTRUST_TEST_DATA"]) / "movielens-catalogue"
    call_command("load_catalogue", catalogue, stdout=io.StringIO())
    accuracy(sys.argv[1] if sys.argv[1:] else "held_out")
    drawn_titles()
    index_size()
