import shutil

import pytest
from django.core.management import CommandError, call_command

from movies.genres import Genre
from movies.models import Film

pytestmark = pytest.mark.django_db(transaction=True)

MOVIES = """movieId,title,genres
1,Jaws (1975),Horror
2,"Harbour, The (Hamnen) (2015)",Sci-Fi|IMAX
3,"Harbour, The (2015)",Drama
4,Undated,(no genres listed)
"""
LINKS = "movieId,imdbId,tmdbId\n1,0000001,7\n2,0000002,8\n3,0000003,8\n4,0000004,\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ml").mkdir()
    (tmp_path / "ml" / "movies.csv").write_text(MOVIES)
    (tmp_path / "ml" / "links.csv").write_text(LINKS)
    return tmp_path / "ml"


def test_a_folder_and_then_its_zip_add_each_film_once(folder, jaws):
    call_command("load_catalogue", str(folder))
    first = list(Film.objects.order_by("imdb_id").values())
    call_command("load_catalogue", shutil.make_archive(folder, "zip", folder.parent, "ml"))
    assert list(Film.objects.order_by("imdb_id").values()) == first
    assert [(film["title"], film["year"], film["genre_mask"]) for film in first] == [
        ("Jaws", 1975, Genre.HORROR),
        ("The Harbour", 2015, Genre.SCIENCE_FICTION),
        ("The Harbour", 2015, Genre.DRAMA),
        ("Undated", None, 0),
    ]
    assert first[0]["id"] == jaws.pk


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MOVIES.encode() + b"5,Short\n", "movies.csv, line 6"),
        (MOVIES.encode() + b"5,,Drama\n", "film 5 has no title"),
        (b"name,year\nJaws,1975\n", "expected the columns"),
        (b"movieId,title,genres\n1,Am\xe9lie,Drama\n", "not UTF-8"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_loaded(folder, content, message):
    (folder / "movies.csv").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        call_command("load_catalogue", str(folder))
    assert not Film.objects.exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("nowhere", "No such file"), ("ml/links.csv", "ZIP"), ("empty", "no movies.csv")],
)
def test_a_source_that_is_not_movielens(folder, name, message):
    (folder.parent / "empty").mkdir()
    with pytest.raises(CommandError, match=message):
        call_command("load_catalogue", str(folder.parent / name))


def test_wikidata_needs_a_contact_and_can_be_repeated(services, jaws):
    with pytest.raises(CommandError, match="--contact"):
        call_command("load_catalogue", "wikidata")
    call_command("load_catalogue", "wikidata", contact="club@example.org")
    call_command("load_catalogue", "wikidata")
    assert Film.objects.count() == 3
    assert Film.objects.get(imdb_id="tt0000033") == jaws
