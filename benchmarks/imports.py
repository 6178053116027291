"""Imports and exports on a throwaway SQLite site with the MovieLens catalogue.

FILMTRUST_TEST_DATA=… python -m benchmarks.imports
"""

import io
import os
import random
import threading
import time
import tracemalloc
from pathlib import Path

import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
django.setup()

from django.core.management import call_command  # noqa: E402

from filmtrust.export.archive import write_export  # noqa: E402
from movies.models import Film  # noqa: E402
from tests import cast  # noqa: E402
from tests.movies.imports import samples  # noqa: E402

DATA = Path(os.environ["FILMTRUST_TEST_DATA"])


def history(size):
    """A Letterboxd ZIP: every film seen, rated and logged, and a tenth new to the catalogue."""
    chance = random.Random(size)
    known = list(Film.objects.exclude(year=None).values_list("title", "year"))
    films = chance.sample(known, size * 9 // 10)
    films += [(f"Unheard of {size} {number}", 2000) for number in range(size // 10)]
    files = {"watched": samples.FILMS, "ratings": samples.RATINGS, "diary": samples.DIARY}
    lines = {name: [header] for name, header in (files | {"reviews": samples.REVIEWS}).items()}
    for number, (title, year) in enumerate(films):
        day = f"{chance.randint(2010, 2025)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        start = f'{day},"{title.replace(chr(34), "")}",{year},https://boxd.it/{size}x{number}'
        score = chance.randint(1, 10) / 2
        lines["watched"].append(f"{start}\n")
        lines["ratings"].append(f"{start},{score}\n")
        lines["diary"].append(f"{start}e,{score},,cinema,{day}\n")
        if number % 5 == 0:
            lines["reviews"].append(
                f"{start}e,{score},,<i>Fine.</i> {'Long. ' * number.bit_length()},,{day}\n"
            )
    return samples.zipped({f"{name}.csv": "".join(text) for name, text in lines.items()})


def timed(function, *arguments):
    wall, processor = time.perf_counter(), time.thread_time()
    function(*arguments)
    return time.perf_counter() - wall, time.thread_time() - processor


def keep_rating(waits, stop):
    member, film = cast.member("other"), Film.objects.first()
    while not stop.wait(0.1):
        waits.append(timed(cast.rate, member, film, len(waits) % 4 + 1)[0])


def export_peak(member):
    tracemalloc.start()
    write_export(member, io.BytesIO())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def speed():
    samples.imported(cast.member("warm"), samples.LETTERBOXD)
    members = {cast.member(f"films{size}"): history(size) for size in (1_000, 10_000)}
    waits, stop = [], threading.Event()
    other = threading.Thread(target=keep_rating, args=[waits, stop], daemon=True)
    other.start()
    imports = [timed(samples.imported, member, content) for member, content in members.items()]
    assert other.is_alive(), "The other member's rating failed."
    stop.set()
    other.join()
    exports = [timed(write_export, member, io.BytesIO()) for member in members]
    for name, (small, large) in {
        "import, seconds": [wall for wall, _ in imports],
        "import, processor seconds": [processor for _, processor in imports],
        "export, seconds": [wall for wall, _ in exports],
        "export, processor seconds": [processor for _, processor in exports],
        "export, MB": [export_peak(member) for member in members],
    }.items():
        print(f"{name}: {small:.2f} for 1,000 films, {large:.2f} for 10,000: {large / small:.1f}x")
    print(f"Meanwhile {len(waits)} ratings saved, the slowest in {max(waits):.2f} s.")


if __name__ == "__main__":
    call_command("load_catalogue", DATA / "movielens-catalogue", stdout=io.StringIO())
    speed()
