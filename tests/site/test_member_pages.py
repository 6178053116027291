"""What holds for a member's diary, shelves, lists and statistics alike."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movies import lists
from movies.diary import log_viewing
from movies.marks import set_mark
from tests import cast

PAGES = ["films/", "diary/", "watchlist/", "favourites/", "lists/", "stats/"]


@pytest.fixture
def dora(db):
    return cast.member("dora", is_public=True)


def add_history(member, years, *, only_me=False):
    everything = lists.create_list(member, "Everything", only_me=only_me)
    for year in years:
        film = cast.film(f"Film {year}", year, directors=[f"Director {year}"])
        details = {"watched_on": date(year, 1, 1), "tags": [str(year)], "text": "Good"}
        log_viewing(member, film, half_stars=5, only_me=only_me, **details)
        cast.rate(member, film, 3, only_me=only_me)
        for kind in ("seen", "watchlist", "favourite"):
            set_mark(member, film, kind, only_me=only_me)
        for film_list in (everything, lists.create_list(member, str(year), only_me=only_me)):
            lists.add_to_list(film_list, film, "A note")
    return everything


def test_only_me_entries_change_no_byte_for_a_visitor(dora, client):
    add_history(dora, [2001])
    urls = [f"/members/dora/{page}" for page in [*PAGES, "feed.atom"]]
    before = [client.get(url).text for url in urls]
    add_history(dora, [1990, 2010], only_me=True)
    assert [client.get(url).text for url in urls] == before


@pytest.mark.parametrize("page", PAGES)
def test_only_a_public_profile_is_open_to_visitors_and_link_previews(alice, dora, client, page):
    assert 'property="og:title"' in client.get(f"/members/dora/{page}").text
    assert client.get(f"/members/alice/{page}").status_code == 404
    own = cast.signed_in(alice).get(f"/members/alice/{page}")
    assert own.status_code == 200
    assert 'property="og:' not in own.text


def test_a_lists_preview_is_plain_text_and_only_for_a_public_list(alice, dora):
    def page(member, **options):
        film_list = lists.create_list(member, "Best", '*Very* "good" & <b>', **options)
        return cast.signed_in(member).get(film_list.get_absolute_url()).text

    assert 'content="Very &quot;good&quot; &amp; &lt;b&gt;"' in page(dora)
    assert 'property="og:' not in page(dora, only_me=True) + page(alice)


def test_query_counts_do_not_grow_with_the_data(dora, bob):
    everything = add_history(dora, [2000])
    urls = [f"/members/dora/{page}" for page in [*PAGES, "feed.atom"]]
    urls += [everything.get_absolute_url(), f"/films/{dora.ratings.get().film_id}/lists/"]
    clients = [cast.signed_in(dora), cast.signed_in(bob)]

    def count(client, url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    before = {url: [count(client, url) for client in clients] for url in urls}
    add_history(dora, range(2001, 2008))
    for url in urls:
        assert all(map(int.__le__, [count(client, url) for client in clients], before[url])), url
