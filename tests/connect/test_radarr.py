import re
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from clubs.membership import start_club
from clubs.models import Night
from connect.models import RadarrList
from connect.radarr import add_radarr_list
from filmtrust.moderation.members import suspend_member
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.privacy import set_only_me
from tests import cast
from tests.site.walking import body

PAGE = "/settings/connections/radarr/"
KES = {"id": 13384, "imdb_id": "tt0064541", "title": "Kes"}


@pytest.fixture
def kes(db):
    return cast.film("Kes", 1969, tmdb_id=13384, imdb_id="tt0064541")


def address(member, *source, **options):
    return f"/radarr/{add_radarr_list(member, *source, **options)}"


def test_a_watchlist_is_a_bare_array_with_no_null(alice, client, kes, jaws):
    for film in (kes, jaws, cast.film("Ida", 2013, imdb_id="tt2718492")):
        set_mark(alice, film, "watchlist")
    page = cast.signed_in(alice).post(PAGE, {"source": "watchlist"}).text
    secret = re.search(r"/radarr/(\w{48})", page)[1]
    assert "Films that Radarr will find: 1 of 3." in page
    answer = client.get(f"/radarr/{secret}")
    assert answer["Content-Type"] == "application/json"
    assert answer.json() == [{"imdb_id": "tt2718492", "title": "Ida"}, KES]
    assert secret not in body(cast.signed_in(alice).post("/export/"))


def test_only_me_films_are_left_out_unless_asked_for(alice, client, kes):
    films = create_list(alice, "Birds", "")
    add_to_list(films, kes, "")
    set_mark(alice, kes, "watchlist")
    assert client.get(address(alice, films)).json() == [KES]
    set_only_me(alice, kes, only_me=True)
    for source in (films, None):
        assert client.get(address(alice, source)).json() == []
        assert client.get(address(alice, source, includes_only_me=True)).json() == [KES]


def test_an_only_me_list_is_served_only_when_asked_for(alice, client, kes):
    films = create_list(alice, "Birds", "")
    add_to_list(films, kes, "")
    url = address(alice, films)
    alice.filmlists.update(only_me=True)
    films.refresh_from_db()
    assert client.get(url).status_code == 404
    assert "Paused" in cast.signed_in(alice).get(PAGE).text
    with pytest.raises(ValidationError, match="That list is only me"):
        add_radarr_list(alice, films)
    assert client.get(address(alice, films, includes_only_me=True)).json() == [KES]


def test_a_clubs_coming_films_until_the_member_leaves(alice, client, kes):
    club, other = start_club(alice, "Fridays"), cast.film("Ran", 1985, tmdb_id=11645)
    Night.objects.create(club=club, film=kes)
    Night.objects.create(club=club)
    Night.objects.create(club=club, film=other, is_called_off=True)
    Night.objects.create(club=club, film=other, ends_at=timezone.now() - timedelta(days=1))
    url = address(alice, club)
    assert client.get(url).json() == [KES]
    assert "Coming films of Fridays" in cast.signed_in(alice).get(PAGE).text
    alice.memberships.all().delete()
    assert client.get(url).status_code == 404


def test_only_ones_own_lists_and_clubs(alice, bob):
    for source in (create_list(bob, "His", ""), start_club(bob, "His")):
        with pytest.raises(ValidationError, match="your own"):
            add_radarr_list(alice, source)


@pytest.mark.parametrize("ending", ["revoked", "list deleted", "suspended"])
def test_an_ended_address_is_an_error_and_never_an_empty_list(alice, admin, client, ending):
    films = create_list(alice, "Birds", "")
    url = address(alice, films)
    {
        "revoked": lambda: cast.signed_in(alice).post(
            f"{PAGE}{RadarrList.objects.get().pk}/revoke/"
        ),
        "list deleted": films.delete,
        "suspended": lambda: suspend_member(admin, alice),
    }[ending]()
    answer = client.get(url)
    assert (answer.status_code, answer.json()["code"]) == (404, "unknown_address")
