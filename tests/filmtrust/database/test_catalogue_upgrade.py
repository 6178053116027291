"""The catalogue of a 1.0.0 site, in which an id could be on two films."""

import json
from contextlib import closing
from sqlite3 import connect
from zipfile import ZipFile

import pytest

from tests.filmtrust.database.test_released_data import FIXTURES, ON_SQLITE
from tests.serving import Site

COPY = """
INSERT INTO movies_film (id, title, original_title, other_titles, year, directors, genre_mask, fame,
    checked, revision, imdb_id, letterboxd_uri, poster_path, synopsis, "cast", histogram,
    rating_count)
VALUES (?, ?, '', '[]', ?, ?, 0, 0, 0, ?, 'tt0073195', '', '', '', '[]', '[0,0,0,0,0,0,0,0]', 0)
"""
LOOK = """
import json
from filmtrust.server.startup import prepare_site

prepare_site()
jaws = Film.objects.get(imdb_id="tt0073195")
print(json.dumps({
    "jaws": [jaws.title, sorted(jaws.ratings.values_list("member__username", flat=True))],
    "listed": [[pair.film.title, pair.other.title] for pair in LikelyDuplicate.objects.all()],
    "films": [Film.objects.filter(title=title).count() for title in ("Alien", "Lethal Weapon")],
}))
"""


@pytest.mark.skipif(not ON_SQLITE, reason="It edits the release's SQLite file")
def test_films_that_share_an_id_are_merged_or_listed():
    with Site() as site:
        ZipFile(FIXTURES / "data-folder.zip").extractall(site.data_dir)
        (path,) = site.data_dir.glob("*.sqlite3")
        with closing(connect(path)) as database, database:
            database.execute(COPY, (9001, "Lo squalo", 1975, '["Steven Spielberg"]', 1))
            database.execute(COPY, (9002, "Junk", 2005, "[]", 2))
            for member, film in (("dora", 9001), ("bob", 9002)):
                database.execute(
                    "INSERT INTO movies_rating (member_id, film_id, half_stars, only_me, imported,"
                    " posted_at) SELECT id, ?, 5, 0, 0, '2024-01-01 00:00:00'"
                    " FROM accounts_member WHERE username = ?",
                    (film, member),
                )
        assert json.loads(site.python(LOOK)) == {
            "jaws": ["Jaws", ["bob", "chuck", "dora"]],
            "listed": [["Jaws", "Junk"]],
            "films": [1, 1],
        }
