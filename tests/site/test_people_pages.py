"""What holds for every page about people."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.invitations import invite
from recommend.network import current_network
from social.friendships import block, set_trust
from tests import cast

PAGES = [
    "/members/",
    "/members/?q=m",
    "/welcome/friends/",
    "/members/ada/friends/",
    "/members/ada/friends/?show=listed-by",
    "/members/friend0/trust/",
    "/members/ada/network/",
    "/network/",
    "/settings/blocks/",
    "/invitations/",
    "/admin/members/",
]


def grow_circle(member, numbers):
    for number in numbers:
        friend, beyond = cast.member(f"friend{number}"), cast.member(f"more{number}")
        for one, other in [(member, friend), (friend, member), (friend, beyond)]:
            set_trust(one, other, 5)
        film = cast.film(f"Film {number}")
        for rater in (member, friend, beyond):
            cast.rate(rater, film, 3)
        block(member, cast.member(f"blocked{number}"))
        invite(member)


def query_count(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def test_no_page_takes_more_queries_as_the_circle_grows(admin):
    client = cast.signed_in(admin)
    grow_circle(admin, range(1))
    current_network()  # A server has loaded it before its first request.
    before = {path: query_count(client, path) for path in PAGES}
    grow_circle(admin, range(1, 9))
    assert {path: query_count(client, path) for path in PAGES} == before
    assert max(before.values()) <= 16
