from datetime import date

import pytest
from django.core.exceptions import ValidationError

from clubs.models import Night, NightVote
from filmtrust.moderation.merging import foreign_keys_to, merge_films
from filmtrust.moderation.models import Report
from filmtrust.moderation.reports import send_report
from movies.catalogue.search import search_films
from movies.diary import log_viewing
from movies.marks import set_mark
from movies.models import Film, FilmList, Mark, Viewing
from movies.reviews import write_review
from tests import cast
from tests.movies.imports.samples import imported


@pytest.fixture
def copy(db):
    return cast.film("Les Dents de la mer", 1976, imdb_id="tt0073195", runtime=120)


def test_every_foreign_key_to_a_film_has_been_thought_about():
    """A merge moves them all. Before adding one here, ask whether two rows could then collide."""
    assert sorted(map(str, foreign_keys_to(Film))) == [
        "clubs.Night.film",
        "clubs.NightVote.film",
        "connect.Play.film",
        "filmtrust.MergedFilm.film",
        "filmtrust.Report.film",
        "movies.FilmAccess.film",
        "movies.ImportFilm.film",
        "movies.LikelyDuplicate.film",
        "movies.LikelyDuplicate.other",
        "movies.ListItem.film",
        "movies.Mark.film",
        "movies.PrivateFilm.film",
        "movies.Rating.film",
        "movies.Review.film",
        "movies.Viewing.film",
        "recommend.Dismissal.film",
    ]


def test_the_newer_rating_wins_and_only_me_is_never_lost(alice, bob, chuck, admin, jaws, copy):
    for member, older, newer in ((alice, jaws, copy), (bob, copy, jaws), (chuck, copy, jaws)):
        cast.rate(member, older, 1, only_me=member == chuck)
        cast.rate(member, newer, 3)
    cast.rate(admin, copy, 2, only_me=True)
    merge_films(copy.pk, jaws.pk)
    assert set(jaws.ratings.values_list("member__username", "half_stars", "only_me")) == {
        ("alice", 6, False),
        ("bob", 6, False),
        ("chuck", 6, True),
        ("ada", 4, True),
    }
    assert Film.objects.values_list("rating_count", "average").get() == (2, 3)


def test_everything_on_either_film_is_kept(alice, bob, jaws, copy):
    film_list = FilmList.objects.create(member=alice, title="Sharks")
    night = Night.objects.create(host=alice, title="Friday", film=copy)
    guests = [night.guests.create(member=member, state="coming") for member in (alice, bob)]
    for position, film in enumerate((copy, jaws), 1):
        write_review(alice, film, "The same words")
        Viewing.objects.create(member=alice, film=film)
        set_mark(alice, film, "favourite", only_me=film == copy)
        film_list.items.create(film=film, position=position, note=f"Note {position}")
        guests[0].votes.create(film=film)
    guests[1].votes.create(film=copy)
    set_mark(alice, copy, "watchlist")
    alice.imports.create(mapping=[]).films.create(film=copy, facts={})
    send_report(bob, copy, "It is Jaws")

    merge_films(copy.pk, jaws.pk)

    assert (jaws.reviews.count(), jaws.viewings.count()) == (2, 2)
    assert dict(Mark.objects.values_list("kind", "only_me")) == {
        "favourite": True,
        "watchlist": False,
    }
    assert jaws.list_items.values_list("position", "note").get() == (1, "Note 1\n\nNote 2")
    assert (Night.objects.get().film, NightVote.objects.filter(film=jaws).count()) == (jaws, 2)
    assert jaws.import_films.exists()
    assert not Report.objects.exists()


def test_the_kept_film_gains_ids_and_titles(jaws, copy):
    assert search_films("dents de la mer") == [copy]
    merge_films(copy.pk, jaws.pk)
    [film] = search_films("dents de la mer")
    assert (film, str(film), film.runtime, film.imdb_id) == (jaws, "Jaws (1975)", 124, "tt0073195")


def test_a_sources_id_comes_before_a_members(copy):
    typed = cast.film("Jaws", imdb_id="tt0000001", tmdb_id=578, checked=False)
    merge_films(copy.pk, typed.pk)
    assert Film.objects.values_list("imdb_id", "tmdb_id").get() == ("tt0073195", 578)


def test_old_addresses_lead_to_the_kept_film_after_any_merges(client, alice, jaws, copy):
    third = cast.film("Lo squalo")
    merge_films(third.pk, copy.pk)
    merge_films(copy.pk, jaws.pk)
    for tail in ("", "film.ttl?page=1"):
        response = client.get(f"/films/{third.pk}/{tail}")
        assert (response.status_code, response.url) == (301, f"/films/{jaws.pk}/{tail}")
    cast.signed_in(alice).post(f"/films/{copy.pk}/rate/", {"stars": "4"}, follow=True)
    assert jaws.ratings.get().member == alice


def test_a_film_is_merged_once_and_never_into_itself(jaws, copy):
    merge_films(copy.pk, jaws.pk)
    for pair in ((jaws.pk, jaws.pk), (copy.pk, jaws.pk), (jaws.pk, copy.pk)):
        with pytest.raises(ValidationError):
            merge_films(*pair)
    assert Film.objects.get() == jaws


def test_the_preview_changes_nothing_and_counts_nothing_private(alice, admin, jaws, copy):
    cast.rate(alice, copy, 2, only_me=True)
    write_review(alice, copy, "Private", only_me=True)
    url, moderator = f"/admin/merge/{copy.pk}/into/{jaws.pk}/", cast.signed_in(admin)
    assert url in moderator.get(f"/admin/merge/{copy.pk}/?q=jaws").text
    assert "0 ratings and 0 reviews" in moderator.get(url).text
    assert cast.signed_in(alice).post(url).status_code == 404
    assert Film.objects.count() == 2
    assert moderator.post(url).url == jaws.get_absolute_url()
    assert Film.objects.count() == 1


def test_an_undated_rating_is_the_oldest(alice, jaws, copy):
    log_viewing(alice, jaws, watched_on=date(2005, 1, 1), half_stars=2)
    imported(alice, "imdbID,Rating10\ntt0073195,10\n")
    merge_films(copy.pk, jaws.pk)
    assert alice.ratings.get().half_stars == 2


def test_the_same_days_viewing_is_kept_once_with_the_details_of_both(alice, jaws, copy):
    day = date(2020, 1, 1)
    log_viewing(alice, jaws, watched_on=day, tags=["sea", "club"])
    log_viewing(alice, copy, watched_on=day, half_stars=5, tags=["sea", "rain"], text="Teeth")
    merge_films(copy.pk, jaws.pk)
    viewing = alice.viewings.get()
    assert (viewing.half_stars, viewing.reviews.count(), viewing.tags.count()) == (5, 1, 3)
