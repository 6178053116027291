"""Change the trust values that a viewer did not give, and every URL answers them as before."""

import re

import pytest

from recommend.refitting import refit
from social.friendships import set_trust
from social.models import Friendship
from tests.site.scene import url_patterns
from tests.site.walking import walk

_PREDICTIONS = re.compile(
    r'(?<=data-recommended=")[\d.]+|(?<=data-forecast=")[\d.]+'
    r'|(?<=<p class="score">)[\d.]+ <span class="stars.*?</span>'
    r"|80% likely to be [\d.]+ to [\d.]+|At least 80% likely"
    r"|<strong>[\d.]+</strong> (\([\d.–]+\))?"
)
# On these, a prediction orders the reviews or the films.
_ORDERED_BY_TRUST = re.compile(r"/films/\d+/|/for-you/.*|/nights/\w{32}/")

# These need a state that the scene cannot have beside the rest. None of them reads a friendship.
UNREACHED = {
    "demo",
    "setup",
    "mfa_deactivate_totp",
    "mfa_download_recovery_codes",
    "mfa_edit_webauthn",
    "mfa_remove_webauthn",
    "mfa_reauthenticate_webauthn",
    "mfa_view_recovery_codes",
}


def without_predictions(pages):
    pages = {address: _PREDICTIONS.sub("", page) for address, page in pages.items()}
    return {
        address: sorted(page.splitlines()) if _ORDERED_BY_TRUST.fullmatch(address) else page
        for address, page in pages.items()
    }


def reverse_values(friendships):
    for edge in friendships:
        set_trust(edge.member, edge.friend, 11 - edge.trust)
    refit()


def predicted(page):
    return re.findall(r'data-(?:recommended|review-author)=".*?"', page)


@pytest.mark.parametrize("viewer", [None, "alice", "bob", "ada"])
def test_nothing_but_predictions_depends_on_other_peoples_values(scene, viewer):
    client, addresses = scene.client(viewer), scene.addresses(["alice", "bob"])
    before = walk(client, addresses)
    reverse_values(Friendship.objects.exclude(member__username=viewer))
    after = walk(client, addresses)
    assert without_predictions(after) == without_predictions(before)


def test_the_comparison_would_notice_a_value(scene):
    client, addresses = scene.client("alice"), scene.addresses()
    before = without_predictions(walk(client, addresses))
    reverse_values(scene["alice"].friendships.all())
    after = without_predictions(walk(client, addresses))
    assert {address for address in before if before[address] != after[address]} >= {
        "/members/alice/friends/",
        "/settings/private-foaf.rdf",
        "/settings/private-foaf.ttl",
        "/settings/private-foaf.jsonld",
        "POST /export/",
    }


@pytest.mark.parametrize("viewer", ["alice", "bob", "quillon"])
def test_a_value_given_to_the_viewer_moves_none_of_their_ratings_or_reviews(scene, viewer):
    client, films = (
        scene.client(viewer),
        [("film", film.get_absolute_url()) for film in scene.films],
    )
    before = [predicted(page) for page in walk(client, films).values()]
    reverse_values(scene[viewer].listings.all())
    assert [predicted(page) for page in walk(client, films).values()] == before
    assert len(before[0]) > 3


def test_the_walk_reaches_every_url(scene):
    """A new URL must open for someone in the scene, or the other tests would prove nothing."""
    addresses, reached = scene.addresses(["alice", "bob"]), set()
    for viewer in ("alice", "ada"):
        pages = walk(scene.client(viewer), addresses)
        reached |= {name for name, address in addresses if not pages[address].startswith("404")}
    assert {name for name, _ in url_patterns()} - reached <= UNREACHED
