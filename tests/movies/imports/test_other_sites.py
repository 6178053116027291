"""Invented files in the shapes that other sites and clubs write, through the command."""

from datetime import date

import pytest
from django.core.management import CommandError, call_command

from movies.catalogue.comparing import WELL_KNOWN
from movies.models import Film
from tests import cast
from tests.movies.imports.workbooks import xlsx

SIMKL = "SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,Rating,Memo,TVDB,TMDB,IMDB\n"
PLANNED = "2,Vertigo,movie,1958,plantowatch,,,,,,426,tt0052357\n"


@pytest.fixture
def bring(alice, tmp_path):
    for title, year in (("Fargo", 1996), ("Jaws", 1975), ("Vertigo", 1958), ("Casablanca", 1942)):
        cast.film(title, year, fame=WELL_KNOWN)

    def run(content, *options):
        path = tmp_path / "films.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_history", "alice", path, *options)
        return {rating.film.title: rating.half_stars / 2 for rating in alice.ratings.all()}

    return run


def diary(member):
    return dict(member.viewings.values_list("film__title", "watched_on"))


@pytest.mark.parametrize("options", [[], ["--as=seen"]])
def test_netflixs_films_go_in_the_diary_and_its_episodes_nowhere(bring, alice, options):
    cast.film("Deep: Blue", 2020, fame=WELL_KNOWN)
    titles = [
        *("Harbour Street: Season 1: The Lost Key", "Night Bakers: Limited Series: Episode 3"),
        *("Harbour Street: A Winter Special", "Fargo: The Crocodile", "Fargo: The Rooster"),
        *("Owls: Part 2: Dusk", "Deep: Blue", "Deep: Green", "Jaws", "Lamp: A Story"),
        "3:10 to Harbour",
    ]
    bring("Title,Date\n" + "".join(f'"{title}","28/03/2024"\n' for title in titles), *options)
    seen = ["Jaws", "Deep: Blue", "3:10 to Harbour"]
    assert diary(alice) == dict.fromkeys(seen, date(2024, 3, 28))
    assert Film.objects.count() == 6

    # A lone subtitle is asked about, and a film that was taken for an episode can be brought in.
    job, client = alice.imports.get(), cast.signed_in(alice)
    assert job.films.get(status="waiting").title == "Lamp: A Story"
    assert "leave it out if it is an episode" in client.get(f"/imports/{job.pk}/films/").text
    for title in ("Lamp: A Story", "Deep: Green"):
        url = f"/imports/{job.pk}/films/{job.films.get(title=title).pk}/"
        assert url in client.get(job.get_absolute_url()).text
        client.post(url, {"otherwise": "add"})
        assert diary(alice)[title] == date(2024, 3, 28)


def test_simkl_tells_plans_from_viewings_and_series_from_films(bring, alice):
    rows = "1,Fargo,movie,1996,completed,,03-24-2024 20:10:00,8,,,275,tt0116282\n"
    rows += "3,Lantern Fox Academy,anime,2021,watching,s1e4,04-02-2024 19:00:00,7,,,,\n"
    assert bring(SIMKL + rows + PLANNED) == {"Fargo": 3}
    assert diary(alice) == {"Fargo": date(2024, 3, 24)}
    assert list(alice.marks.values_list("film__title", "kind")) == [("Vertigo", "watchlist")]
    facts = alice.imports.get().films.get(title="Fargo (1996)").facts
    assert (facts["imdb_id"], facts["tmdb_id"], Film.objects.count()) == ("tt0116282", 275, 4)


def test_an_anime_film_is_known_by_its_id_under_any_title(bring):
    cast.film("The Paper Fox", 2001, imdb_id="tt0000011")
    row = "3,Kami no Kitsune,anime,2001,completed,,04-22-2024 19:00:00,8,,,,tt0000011\n"
    assert bring(SIMKL + row) == {"The Paper Fox": 3}


def test_simkls_low_scores_are_not_taken_to_be_out_of_five(bring):
    text = f"{SIMKL}1,Fargo,movie,1996,completed,,03-24-2024 20:10:00,5,,,275,tt0116282\n{PLANNED}"
    with pytest.raises(CommandError, match="--scale"):
        bring(text)
    assert bring(text, "--scale=10") == {"Fargo": 1.5}


def test_a_public_average_is_not_stored_as_the_members(bring, alice):
    text = (
        "id,title,pubdate,rating,star,comment,tags,star_time\n"
        "1000001,纸灯笼,2019-06-07,8.6,1,太慢了,剧情,2024-03-14 20:00:00\n"
        "1000002,海港钟声,2011-09-02,5.1,5,很喜欢,,2024-03-21 21:00:00\n"
    )
    with pytest.raises(CommandError, match=r"--column rating=HEADER.*star \(1 · 5\)"):
        bring(text, "--scale=10")
    assert bring(text, "--scale=5", "--column=rating=star") == {"纸灯笼": 0.5, "海港钟声": 4}
    assert not diary(alice)


@pytest.mark.parametrize(("title", "encoding"), [("Сталкер", "cp1251"), ("Nóż w wodzie", "cp1250")])
def test_a_code_page_is_never_garbled_in_silence(bring, title, encoding):
    content = f"Title;Year;Rating (out of 10)\n{title};1979;9\n".encode(encoding)
    with pytest.raises(CommandError, match=rf"--encoding.*{encoding} \({title}\)"):
        bring(content)
    assert bring(content, f"--encoding={encoding}") == {title: 3.5}


def test_a_decimal_score_takes_the_nearest_step(bring):
    rows = "Fargo,1996,7.0\nJaws,1975,7.1\nVertigo,1958,8.0\nCasablanca,1942,9.1\n"
    stars = {"Fargo": 2.5, "Jaws": 2.5, "Vertigo": 3, "Casablanca": 3.5}
    assert bring("Title,Year,Rating (out of 10)\n" + rows) == stars


def test_trakts_csv_keeps_its_dates(bring, alice):
    header = "rated_at,type,title,year,trakt_rating,trakt_id,imdb_id,tmdb_id,released,rating\n"
    row = "2019-05-04T19:30:00Z,movie,Fargo,1996,5.1,1,tt0116282,275,1996-04-05,9\n"
    assert bring(header + row) == {"Fargo": 3.5}
    assert alice.ratings.get().posted_at.date() == date(2019, 5, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Date watched,Film,Year,Picked by,Ines,Tomas,Priya,Average\n"
        "2024-03-14,Fargo,1996,Ines,8,7,9,8\n2024-03-21,Jaws,1975,Tomas,6,9,-,7.5\n",
        "Movie,Ines,Tomas,Priya\nFargo,8,7,9\nJaws,6,9,\n",
    ],
)
def test_a_clubs_sheet_gives_the_members_own_column(bring, text):
    with pytest.raises(CommandError, match="Which column is yours"):
        bring(text)
    assert bring(text, "--column=rating=Ines", "--scale=10") == {"Fargo": 3, "Jaws": 2}


def test_a_workbook_is_read_and_a_web_page_that_poses_as_one_is_explained(bring):
    with pytest.raises(CommandError, match="Save it as CSV"):
        bring("<html><body><table>\n<tr><td>Title</td><td>Year</td></tr>\n</table></body></html>")
    rows = [["Title", "Year", "Rating (out of 10)"], ["Fargo", 1996, 8]]
    assert bring(xlsx({"Sheet": rows})) == {"Fargo": 3}


@pytest.mark.parametrize("option", ["--column=mood=Ines", "--column=rating", "--encoding=hex"])
def test_an_option_that_makes_no_sense_is_refused(bring, option):
    with pytest.raises(CommandError, match=option.split("=")[0]):
        bring("Title\nJaws\n", option)


def test_text_that_is_taken_for_western_is_shown(bring, capsys):
    bring("Title,Year,Rating\nAmélie,2001,4/5\n".encode("cp1252"))
    assert "read as Windows-1252: Amélie." in capsys.readouterr().out
