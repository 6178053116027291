import json
from collections import Counter
from datetime import date

import pytest

from movies.imports.reading.history import Answers, Kind, QuestionError, UnreadableError
from movies.imports.reading.upload import read_upload
from movies.imports.reasons import Reason, explain
from tests.movies.imports.samples import (
    DIARY,
    FILMS,
    IMDB,
    LETTERBOXD,
    NOW,
    RATINGS,
    REVIEWS,
    zipped,
)


def read(text, name="upload.csv", **answers):
    return read_upload(
        name, text if isinstance(text, bytes) else text.encode(), Answers(**answers), NOW
    )


def kinds(history):
    return Counter(entry.kind.value for entry in history.entries)


def scores(history):
    rated = [entry for entry in history.entries if entry.kind is Kind.RATING]
    return [(entry.film.title, entry.film.year, entry.score, entry.scale) for entry in rated]


@pytest.mark.parametrize("top", ["", "letterboxd-me/"])
def test_a_letterboxd_zip(top):
    files = {top + name: text for name, text in LETTERBOXD.items()}
    history = read(zipped(files | {"__MACOSX/._diary.csv": "\0"}))
    assert kinds(history) == Counter(
        rating=1, viewing=2, review=2, seen=2, watchlist=2, favourite=1, list=1, list_item=2
    )
    assert scores(history) == [("Jaws", 1975, 4.5, 5)]
    assert len({entry.film for entry in history.entries if entry.film}) == 3
    assert [row.file for row in history.skipped] == [top + "deleted/diary.csv", top + "profile.csv"]


def test_two_addresses_are_two_films_and_a_diary_row_joins_the_one_that_was_seen():
    files = {
        "watched.csv": FILMS + "2020-01-01,Dracula,2025,https://boxd.it/a\n",
        "watchlist.csv": FILMS + "2020-01-01,Dracula,2025,https://boxd.it/b\n",
        "diary.csv": DIARY + "2020-01-01,Dracula,2025,https://boxd.it/e,,,,2020-01-01\n",
    }
    addresses = {entry.kind: entry.film.letterboxd_uri[-1] for entry in read(zipped(files)).entries}
    assert addresses == {Kind.VIEWING: "a", Kind.SEEN: "a", Kind.WATCHLIST: "b"}


def test_only_its_name_or_the_member_says_what_a_bare_list_is():
    text = LETTERBOXD["watchlist.csv"]
    assert kinds(read(text, "Watchlist (1).CSV")) == {"watchlist": 2}
    assert kinds(read(text, "films.csv")) == {"favourite": 2}
    assert kinds(read(text, read_as=Kind.LIST_ITEM)) == {"list": 1, "list_item": 2}
    with pytest.raises(QuestionError, match="What are they"):
        read(text)


OLD_IMDB = '"position","const","created","Title","Title type","You rated","Year"\n'
OLD_JAWS = '"1","tt0073195","Wed Oct 24 10:33:43 2012","Jaws","Feature Film","8","1975"\n'


@pytest.mark.parametrize(
    ("text", "score", "scale"),
    [
        (IMDB + "tt0073195,8,2020-01-01,Jaws,Film,1975,,\n", 8, 10),
        (OLD_IMDB + OLD_JAWS, 8, 10),
        ("movie_id,imdb_id,tmdb_id,rating,average_rating,title\n1,73195,5,4,3,Jaws (1975)", 4, 5),
        ("Score, Film Name, Year, Mini Review\n0,Jaws,1975,\n", 0, 10),
        ("Score, Film Name, Year, Mini Review\n11,Jaws,1975,\n", 11, 100),
        ("TMDb ID,Type,Name,Release Date,Rating,Your Rating\n5,movie,Jaws,1975-06-20,7,9", 9, 10),
        ("Title,Year,Rating10\nJaws,1975,7\n", 7, 10),
        ("imdbID,Title,Year,Rating\ntt0073195,Jaws,1975,3\n", 3, 5),
        ("Film,Year,Score (out of 10)\nJaws,1975,3\n", 3, 10),
        ('[{"rating": 6, "movie": {"title": "Jaws", "year": 1975}}]', 6, 10),
    ],
)
def test_each_format_knows_its_scale(text, score, scale):
    history = read(text)
    assert scores(history) == [("Jaws", 1975, score, scale)]
    assert kinds(history) == {"rating": 1}


def test_an_old_imdb_file_with_an_unrated_film_is_a_watchlist():
    history = read(OLD_IMDB + OLD_JAWS + OLD_JAWS.replace('"8"', '""'))
    assert kinds(history) == {"rating": 1, "watchlist": 2}


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Title,Year,Rating\nJaws,1975,4\n", {}),
        ("Title,IMDb ID,Rating\nJaws,tt0073195,4\n", {}),
        ("Title,Year,Rating\nJaws,1975,8\nHeat,1995,4\n", {"scale": 5}),
        ("Title,imdbID,Rating\nJaws,,8\nHeat,,4\n", {}),
    ],
)
def test_a_doubtful_scale_is_asked_for(text, answers):
    with pytest.raises(QuestionError, match="out of"):
        read(text, **answers)
    assert {entry.scale for entry in read(text, scale=10).entries} == {10}


CLEAN = RATINGS + "2020-03-14,Amélie,2001,https://boxd.it/b,3.5\n2020-04-01,Heat,1995,u,5\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("3.5", "3,5"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace(RATINGS, RATINGS.upper()),
        "My films,,,,\n,,,,\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
        "sep=,\n" + CLEAN.replace(",", ", "),
        CLEAN.replace("2020-03-14", "3/14/2020").replace("2020-04-01", "4/1/2020"),
        CLEAN.replace("2020-03-14", "14.03.20").replace("2020-04-01", "01.04.20"),
    ],
)
def test_a_file_saved_again_reads_the_same(saved):
    history = read(saved)
    assert scores(history) == [("Amélie", 2001, 3.5, 5), ("Heat", 1995, 5, 5)]
    assert [entry.when.date() for entry in history.entries] == [date(2020, 3, 14), date(2020, 4, 1)]
    assert not history.skipped


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("tt1,8", "this row has 2"),
        ("tt1,8,5,2020-01-01,Jaws,movie,1975,,X", "this row has 9"),
        ('tt1,8,2020-01-01,"Jaws,movie,1975,,', "quotation marks"),
        ("tt1,11,2020-01-01,Jaws,movie,1975,,", "off the scale"),
        ("tt1,8,2020-01-01,Jaws,movie,75,,", "not a year"),
        ("nm1,8,2020-01-01,Jaws,movie,1975,,", "not an IMDb id"),
        ("tt1,,2020-01-01,Jaws,movie,1975,,", "no rating"),
        ("tt1,8,2020-01-01,Lost,Série télévisée,2004,,", "television"),
        ("tt1,8,2020-01-01,Lost,टीवी सीरीज़,2004,,", "television"),
        ("tt1,8,2020-01-01,Thriller,Musikvideo,1983,,", "not a film"),
        ("tt1,8,2020-01-01,Doom,Video Game,1993,,", "a game"),
    ],
)
def test_a_bad_row_is_listed_and_the_others_come_in(row, reason):
    good = 'tt2,7,2020-01-01,"Lust, Caution",movie,2007,,\n'
    history = read(IMDB + good + row + "\n" + good)
    assert [entry.line for entry in history.entries] == [2, 4]
    (skipped,) = history.skipped
    assert skipped.line == 3
    assert reason in explain(skipped.reason)


def test_a_rating_with_an_empty_review_is_no_review():
    assert kinds(read(REVIEWS + "2020-01-01,Jaws,1975,u,4,,<p> </p>,,\n")) == {"rating": 1}


def test_a_film_with_no_release_date_has_no_year():
    history = read("TMDb ID,Type,Name,Release Date,Your Rating\n5,movie,Soon,,9")
    assert scores(history) == [("Soon", None, 9, 10)]


@pytest.mark.parametrize("cell", [r'"A \"big\", ¯\_ boat"', r'"A ""big"", ¯\_ boat"'])
def test_letterboxds_import_csv_has_two_ways_to_quote(cell):
    (review,) = read(f"imdbID,Review\ntt0073195,{cell}\n").entries
    assert review.text == r'A "big", ¯\_ boat'


@pytest.mark.parametrize("joiner", ["-", "/"])
def test_a_trakt_zip(joiner):
    jaws = {"movie": {"title": "Jaws", "year": None, "ids": {"imdb": "tt0073195"}}}
    at = "2020-01-01T20:00:00.000Z"
    files = {
        "watched-history-1": [{"watched_at": at, **jaws}, {"watched_at": at, "episode": {"a": 1}}],
        "watched-history-2": [{"watched_at": "1970-01-01T00:00:00.000Z", **jaws}],
        "watched-movies": [{"last_watched_at": at, **jaws}],
        "comments-movies": [{"comment": {"comment": "Teeth", "spoiler": True}, **jaws}],
        "notes-ratings": [{"rating": {"rating": 1}, "note": {"notes": "Secret"}, **jaws}],
        "lists-watchlist": [{"listed_at": at, **jaws}],
        "lists-favorites": [{"listed_at": at, **jaws}],
        "lists-lists": [{"name": "Sea", "privacy": "private", "ids": {"trakt": 5, "slug": "sea"}}],
        "lists-list-5-sea": [{"listed_at": at, "rank": 1, **jaws}],
        "user-profile": {"name": "Someone"},
    }
    named = {f"{name.replace('-', joiner, 1)}.json": json.dumps(v) for name, v in files.items()}
    history = read(zipped(named))
    assert kinds(history) == Counter(
        viewing=2, seen=1, review=1, watchlist=1, favourite=1, list=1, list_item=1
    )
    last = {entry.kind: entry for entry in history.entries}
    assert last[Kind.VIEWING].watched_on is None
    assert last[Kind.REVIEW].spoiler
    assert (last[Kind.LIST].name, last[Kind.LIST].only_me) == ("Sea", True)
    assert last[Kind.LIST].link == last[Kind.LIST_ITEM].link


def trakt(**item):
    return json.dumps([{"movie": {"title": "Jaws", "year": 1975}, **item}])


@pytest.mark.parametrize("privacy", ["private", "friends", "link"])
def test_a_trakt_list_that_was_not_public_is_only_me(privacy):
    (entry,) = read(json.dumps([{"name": "Sea", "privacy": privacy, "ids": {}}])).entries
    assert entry.only_me


def test_a_rating_beside_a_trakt_viewing_or_listing_does_not_hide_it():
    assert kinds(read(trakt(watched_at="2020-01-01", rating=8))) == {"viewing": 1, "rating": 1}
    listed = trakt(listed_at="2020-01-01", rating=None)
    assert kinds(read(listed, "watchlist.json")) == {"watchlist": 1}


def test_a_trakt_reply_is_no_review():
    (skipped,) = read(trakt(comment={"comment": "I agree", "parent_id": 5})).skipped
    assert skipped.reason == Reason.REPLY


def test_a_copy_of_a_file_brings_no_second_viewing_or_review():
    copies = {"diary copy.csv": LETTERBOXD["diary.csv"], "r.csv": LETTERBOXD["reviews.csv"]}
    assert kinds(read(zipped(LETTERBOXD | copies))) == kinds(read(zipped(LETTERBOXD)))


def test_a_zip_with_nothing_readable_names_the_cause():
    with pytest.raises(UnreadableError, match=r"inner\.zip\. It is a ZIP"):
        read(zipped({"inner.zip": zipped(LETTERBOXD), "a.txt": "Hello"}))


def test_the_only_me_folder_of_our_files_for_letterboxd_stays_private():
    text = "imdbID,Rating\ntt0073195,4\n"
    history = read(zipped({"only-me/rated-1.csv": text, "rated-1.csv": text}))
    assert [entry.only_me for entry in history.entries] == [True, False]


@pytest.mark.parametrize("slug", ["best-collaborations", "playback", "notes-to-self"])
def test_a_trakt_lists_name_may_hold_any_word(slug):
    files = {
        "lists-lists.json": json.dumps([{"name": slug, "ids": {"trakt": 5, "slug": slug}}]),
        f"lists-list-5-{slug}.json": trakt(listed_at="2020-01-01"),
        "watched-playback.json": trakt(watched_at="2020-01-01"),
    }
    assert kinds(read(zipped(files))) == {"list": 1, "list_item": 1}


@pytest.mark.parametrize(("errors", "count"), [('[{"endpoint": "ratings"}]', 1), ("[]", 0)])
def test_trakts_notice_of_an_incomplete_export_is_passed_on(errors, count):
    history = read(zipped({"ratings.json": trakt(rating=8), "_errors.json": errors}))
    assert [row.reason for row in history.skipped].count(Reason.INCOMPLETE_EXPORT) == count


@pytest.mark.parametrize(
    ("column", "name", "kind"),
    [("watched_at", "history.csv", "viewing"), ("listed_at", "watchlist.csv", "watchlist")],
)
def test_trakts_other_csv_files(column, name, kind):
    rows = "2020-01-01T20:00:00Z,movie,Jaws,1975,7.9,2\n2020-01-01T20:00:00Z,episode,Lost,2004,8,3"
    assert kinds(read(f"{column},type,title,year,trakt_rating,trakt_id\n{rows}", name)) == {kind: 1}


def test_a_letterboxd_list_starts_as_only_me():
    (film_list,) = (each for each in read(zipped(LETTERBOXD)).entries if each.kind is Kind.LIST)
    assert film_list.only_me
