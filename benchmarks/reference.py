"""Learning a synthetic reference of MovieLens 32M's size and layout, and what a club pays after.

python -m benchmarks.reference CATALOGUE [--people N]

CATALOGUE holds MovieLens 32M's movies.csv and links.csv. Peak memory is read on Linux only.
"""

import argparse
import os
import subprocess
import time
import zipfile
from pathlib import Path

import numpy as np

from tests.serving import Site

PEOPLE, RATINGS_EACH, PEOPLE_AT_ONCE = 200_948, 160, 2_000
CLUB = """
import time
from accounts.models import Member
from movies.models import Film
from movies.ratings import rate_film
from recommend.forecasts import forecasts
from recommend.rankings import ForYou, similar_films
from recommend.refitting import refit
from recommend.stored_model import StoredModel

films = list(Film.objects.order_by("-fame")[:600])
for number in range(5):
    member = Member.objects.create(username=f"member{number}")
    for film in films[number::3][:100]:
        rate_film(member, film, 1 + (film.pk + number) % 8)
actions = {
    "refit": refit,
    "one forecast": lambda: forecasts(member, [films[0].pk]),
    "For you": lambda: ForYou(member).picks(Film.objects.all(), 96),
    "More like this": lambda: similar_films(films[0].pk, Film.objects.all(), 6),
}
for name, action in actions.items():
    action()
    start, times = time.process_time(), 1 if name == "refit" else 30
    for _ in range(times):
        action()
    print(f"{name}: {(time.process_time() - start) / times * 1000:.1f} ms of processor time")
print(f"stored model: {len(StoredModel.objects.get().data) / 1e6:.1f} MB")
"""


def write_zip(path: Path, catalogue: Path, people: int) -> None:
    rng = np.random.default_rng(0)
    films = np.loadtxt(catalogue / "links.csv", np.int64, delimiter=",", skiprows=1, usecols=0)
    fame = np.cumsum((np.arange(len(films)) + 150.0) ** -1.5)
    quality, traits = rng.normal(7, 0.9, len(films)), rng.normal(0, 0.5, (len(films), 4))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in ("movies.csv", "links.csv"):
            archive.write(catalogue / name, f"ml/{name}")
        with archive.open("ml/ratings.csv", "w", force_zip64=True) as file:
            file.write(b"userId,movieId,rating,timestamp\n")
            for first in range(1, people + 1, PEOPLE_AT_ONCE):
                size = min(PEOPLE_AT_ONCE, people + 1 - first)
                # Repeated draws are dropped, so draw more.
                counts = 20 + rng.lognormal(np.log(RATINGS_EACH * 0.63), 1.1, size).astype(int)
                drawn = fame.searchsorted(rng.uniform(0, fame[-1], counts.sum()))
                pairs = np.unique(np.arange(size).repeat(counts) * len(films) + drawn)
                who, what = np.divmod(pairs, len(films))
                liking = (rng.normal(size=(size, 4))[who] * traits[what]).sum(axis=1)
                scores = rng.normal(quality[what] + liking, 1.3).round().clip(1, 10) / 2
                rows = zip(
                    (first + who).tolist(), films[what].tolist(), scores.tolist(), strict=True
                )
                file.write("".join([f"{a},{b},{c},1000000000\n" for a, b, c in rows]).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", metavar="CATALOGUE", type=Path)
    parser.add_argument("--people", type=int, default=PEOPLE)
    options = parser.parse_args()
    with Site() as site:
        write_zip(source := site.folder / "ml.zip", options.catalogue, options.people)
        start = time.monotonic()
        loading = subprocess.Popen(site.command("load_catalogue", source), env=site.environment)
        usage = os.wait4(loading.pid, 0)[2]
        print(
            f"load_catalogue: {time.monotonic() - start:.0f} s, "
            f"{usage.ru_utime + usage.ru_stime:.0f} s of processor time, "
            f"{usage.ru_maxrss / 1e6:.2f} GB at most"
        )
        print(site.python(CLUB))


if __name__ == "__main__":
    main()
