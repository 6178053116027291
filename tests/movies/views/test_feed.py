from datetime import date
from xml.etree import ElementTree

from movies.diary import log_viewing
from tests import cast


def entries(response):
    found = ElementTree.fromstring(response.content).iterfind("{*}entry")
    return [(entry.findtext("{*}title"), entry.findtext("{*}summary")) for entry in found]


def test_even_its_owner_gets_what_a_visitor_may_see(jaws):
    dora = cast.member("dora", is_public=True)
    log_viewing(dora, jaws, watched_on=date(2020, 5, 1), half_stars=7)
    log_viewing(dora, jaws, half_stars=2, text="*Teeth* <b>")
    log_viewing(dora, jaws, text="The shark dies", spoiler=True)
    log_viewing(dora, jaws, half_stars=1, text="Secret", only_me=True)
    assert entries(cast.signed_in(dora).get("/members/dora/feed.atom")) == [
        (
            "Review of Jaws (1975)",
            "<p>This review contains spoilers. Follow the link to read it.</p>",
        ),
        ("Review of Jaws (1975): 1 star", "<p><em>Teeth</em> &lt;b&gt;</p>\n"),
        ("Watched Jaws (1975): 3.5 stars", "<p>Watched Jaws (1975) on 1 May 2020.</p>"),
    ]


def test_a_members_only_profile_has_no_feed(alice):
    assert cast.signed_in(alice).get("/members/alice/feed.atom").status_code == 404


def test_an_empty_feed_does_not_change(db, client):
    cast.member("dora", is_public=True)
    first, second = (client.get("/members/dora/feed.atom") for _ in range(2))
    assert (entries(first), first.content) == ([], second.content)
