"""The forecast and For you in small clubs, with no download and with a reference.

python -m benchmarks.small_clubs DATA [--salt TEXT] [--histories]

DATA is the folder of public data. docs/evidence.md describes the method.
"""

import argparse
import os
import pickle
import zlib
from pathlib import Path

import django
import numpy as np

from filmtrust.server.environment import enter_without_site
from movies.imports.scores import DEFAULT_MAPPING
from recommend.engine.arrays import NO_EDGES, Edges, Ratings
from recommend.engine.evaluation.folds import HeldOut, hold_out, splits
from recommend.engine.evaluation.ranking import TOP, ndcg
from recommend.engine.forecast.batch import Forecaster, Groups
from recommend.engine.forecast.facts import Facts
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.model import NO_LAYER, Layer
from recommend.engine.forecast.reference import learn_reference
from recommend.engine.forecast.scale import LIKED
from recommend.engine.movielens import read_ratings
from tests.serving import Site

CLUBS, MEMBERS, FRIENDS, TRUST = 8, 12, 4, 7
FEWEST_RATINGS = 60
DUD = 4  # half stars
KEPT = {"newcomers": lambda count: 20, "regulars": lambda count: count * 4 // 5}
EXPORTS = (
    *("letterboxd-2024.zip", "letterboxd-2026.zip", "imdb-ratings-2026.csv"),
    *("criticker.csv", "tmdb.csv", "trakt-ratings-movies.json"),
)
ADD_MEMBER = "from accounts.models import Member; Member.objects.create(username={!r})"
SAVE_TABLES = """
import pathlib, pickle
from recommend.reference import read_reference_by_imdb
from recommend.refitting import site_knowledge, site_tables
known = site_knowledge(read_reference_by_imdb(pathlib.Path({!r})))
pathlib.Path({!r}).write_bytes(pickle.dumps((site_tables()[0], known.facts, known.reference)))
"""


def catalogue(folder: Path) -> Facts:
    from movies.catalogue.sources.movielens import films_by_id
    from recommend.film_facts import described_films
    from recommend.reference import with_starter_facts

    return described_films(with_starter_facts(films_by_id(folder))).facts


def clubs_of_twelve(folder: Path, salt: str) -> None:
    def crc(text: str) -> int:
        return zlib.crc32(f"{salt}{text}".encode())

    people, films, given = read_ratings(folder / "ratings.csv", DEFAULT_MAPPING, lambda done: None)
    ratings, facts = (
        Ratings(people.astype(np.int64), films.astype(np.int64), given),
        catalogue(folder),
    )
    rows = {
        member: sorted(own, key=lambda row, member=member: crc(f"{member} {films[row]}"))
        for member, own in Groups(ratings.members)
        if len(own) >= FEWEST_RATINGS
    }
    members = sorted(rows, key=lambda member: crc(f"club {member}"))[: CLUBS * MEMBERS]
    learned = learn_reference(ratings.take(~np.isin(people, members)), facts)
    for name, reference in (("no download", NO_LAYER), ("with the reference", learned)):
        for kind, kept in KEPT.items():
            results = []
            for club in np.reshape(members, (CLUBS, MEMBERS)):
                known = np.concatenate([rows[m][: kept(len(rows[m]))] for m in club])
                forecaster = fitted(ratings.take(known), ring(club), facts, reference)
                for member in club:
                    held = ratings.take(np.sort(rows[member][kept(len(rows[member])) :]))
                    results.append(measure(forecaster, held))
            error, median, holds, unknown, top, duds, picked = np.mean(results, axis=0)
            print(
                f"{kind}, {name}: error {error:.3f} (own median {median:.3f}), "
                f"top ten {top:.3f}, duds {duds / picked:.3f}, "
                f"range holds {holds:.1%} ({unknown:.1%} with no ratings)"
            )


def ring(club) -> Edges:
    friends = np.stack([np.roll(club, -step) for step in range(1, FRIENDS + 1)], axis=1).ravel()
    return Edges(club.repeat(FRIENDS), friends, np.full(len(friends), TRUST, np.uint8))


def fitted(ratings: Ratings, edges: Edges, facts: Facts, reference: Layer) -> Forecaster:
    return Forecaster(fit(ratings, edges, facts, reference), ratings, edges)


def measure(forecaster: Forecaster, held: Ratings) -> list[float]:
    found = hold_out(forecaster, held)
    as_a_stranger = hold_out(forecaster, held._replace(members=held.members * 0))
    picks = forecaster.ranking(held.members[0]).picks(forecaster.model.facts.films, TOP)
    liked, picked = held.half_stars >= LIKED, held.half_stars[np.isin(held.films, picks)]
    top = ndcg(picks, held.films, 1.0 * liked) if liked.any() else 0
    return [
        *misses(found),
        holds(found),
        holds(as_a_stranger),
        top,
        (picked <= DUD).sum(),
        len(picked),
    ]


def misses(held: HeldOut) -> list[float]:
    return [abs(shown - held.given).mean() / 2 for shown in (held.shown, held.own_median)]


def holds(held: HeldOut) -> float:
    return ((held.low <= held.given) & (held.given <= held.high)).mean()


def imported_histories(data: Path) -> tuple[Ratings, Facts, Layer]:
    with Site("") as site:
        site.run("load_catalogue", data / "movielens-catalogue")
        for number, name in enumerate(EXPORTS):
            site.python(ADD_MEMBER.format(f"member{number}"))
            site.run("import_history", f"member{number}", data / "exports" / name)
        saved = site.folder / "tables"
        site.python(SAVE_TABLES.format(str(data / "movielens-small"), str(saved)))
        return pickle.loads(saved.read_bytes())


def real_histories(ratings: Ratings, facts: Facts, learned: Layer) -> None:
    for name, reference in (("no download", NO_LAYER), ("with the reference", learned)):
        folds = [
            hold_out(fitted(train, NO_EDGES, facts, reference), ratings.take(rows))
            for train, rows in splits(ratings)
        ]
        held = HeldOut(*np.hstack(folds))
        error, median = misses(held)
        print(
            f"{len(held.given):,} real ratings, {name}: error {error:.3f}, "
            f"{1 - error / median:.1%} better than the own median ({median:.3f}), "
            f"range holds {holds(held):.1%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("--salt", default="", help="gives other clubs and other splits")
    parser.add_argument("--histories", action="store_true", help="also import the real exports")
    options = parser.parse_args()
    if options.histories:
        real_histories(*imported_histories(options.data.resolve()))
    enter_without_site()
    os.environ["DJANGO_SETTINGS_MODULE"] = "filmtrust.settings"
    django.setup()
    clubs_of_twelve(options.data / "movielens-small", options.salt)


if __name__ == "__main__":
    main()
