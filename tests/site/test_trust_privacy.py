"""Change the trust values that a viewer may not know, and every URL answers them as before.

Nothing but tokens is cut out of the answers. Where predictions may move, they are held still at
their source instead, so a new page needs no exemption and can hide nothing behind one.
"""

import re
from unittest.mock import patch

import numpy as np
import pytest
from django.contrib.messages import get_messages
from django.db.models import F

from recommend.engine.recommended import Recommendation
from recommend.engine.tidaltrust import infer_trust
from recommend.network import network_for
from recommend.refitting import refit
from social.changes import start_new_epoch
from social.models import Friendship
from tests.site.api_calls import api_calls
from tests.site.scene import url_patterns
from tests.site.walking import answer, undone, walk

# These need a state that the scene cannot have beside the rest. None of them reads a friendship.
UNREACHED = {
    "demo",
    "setup",
    "openid_connect_callback",
    "sign-on-join",
    "sign-on-start",
    "mfa_activate_totp",
    "mfa_add_webauthn",
    "mfa_deactivate_totp",
    "mfa_download_recovery_codes",
    "mfa_edit_webauthn",
    "mfa_generate_recovery_codes",
    "mfa_reauthenticate",
    "mfa_remove_webauthn",
    "mfa_reauthenticate_webauthn",
    "mfa_view_recovery_codes",
}


def change_true_values(friendships):
    """Every value changes, and so does the order of any two that differ."""
    friendships.update(trust=11 - F("trust"))
    start_new_epoch()


def change_passed_on_values(friendships):
    """Another reversal, so that the two changes cannot cancel out."""
    friendships.update(passed_on=(12 - F("passed_on")) % 10 + 1)
    start_new_epoch()


def differences(before, after):
    return {address for address in before if before[address] != after[address]}


def walk_and_post(client, addresses):
    """Also presses each one-click button, and notes the answer and its messages."""
    told = walk(client, addresses)
    for name, address in addresses:
        if told[address].startswith("405") and name != "admin-reset-link":  # It is a new token.
            with undone():
                response = client.post(address)
            told[address] = (answer(response), [*map(str, get_messages(response.wsgi_request))])
            client.cookies.pop("messages", None)
    return told


def moved_by_true_values(client, addresses):
    """What changes with the true values that the client's member did not give."""
    before = walk_and_post(client, addresses)
    with undone():
        change_true_values(Friendship.objects.exclude(member=client.member))
        refit()
        return differences(before, walk_and_post(client, addresses))


def moved_by_passed_on_values(client, addresses):
    """What changes with any passed-on value, the member's own included, apart from predictions.

    The recommended rating and the review order are fixed, and the forecast is not fitted again.
    """
    with (
        patch.object(Recommendation, "half_stars", lambda self: 5),
        patch("recommend.trusted.most_trusted", lambda _, __, sinks, count: np.arange(len(sinks))),
        undone(),
    ):
        before = walk_and_post(client, addresses)
        change_passed_on_values(Friendship.objects.all())
        return differences(before, walk_and_post(client, addresses))


def leaks(client, addresses):
    """Walking everything is dear, so one change of both values first finds what moves at all."""
    before = walk_and_post(client, addresses)
    with undone():
        change_true_values(Friendship.objects.exclude(member=client.member))
        refit()
        change_passed_on_values(Friendship.objects.all())
        moved = differences(before, walk_and_post(client, addresses))
    suspects = [(name, address) for name, address in addresses if address in moved]
    return moved_by_true_values(client, suspects) | moved_by_passed_on_values(client, suspects)


@pytest.mark.parametrize("viewer", [None, "alice", "ada"])
def test_nothing_depends_on_a_value_that_the_viewer_may_not_know(scene, viewer):
    assert leaks(scene.client(viewer), scene.addresses(["alice", "bob"])) == set()


def test_a_value_given_to_the_viewer_moves_none_of_their_ratings_or_reviews(scene):
    films = [("film", film.get_absolute_url()) for film in scene.films]

    def predicted(viewer):
        pages = walk(scene.client(viewer), films).values()
        return [re.findall(r'data-(?:recommended|review-author)=".*?"', page) for page in pages]

    for viewer in ("alice", "bob", "quillon"):
        before = predicted(viewer)
        change_true_values(scene[viewer].listings.all())
        change_passed_on_values(scene[viewer].listings.all())
        assert predicted(viewer) == before
        assert len(before[0]) > 3
    extremes = []
    for value in (1, 10):
        Friendship.objects.update(passed_on=value)
        start_new_epoch()
        extremes.append(predicted("alice"))
    assert extremes[0] != extremes[1]  # Other passed-on values do move them.


def test_a_members_own_values_show_to_them(scene):
    client = scene.client("alice")
    own = ["/members/alice/friends/", "/settings/private-foaf.ttl", "/api/v1/trust"]
    addresses = [(None, address) for address in own]
    before = walk(client, addresses)
    change_true_values(scene["alice"].friendships.all())
    assert differences(before, walk(client, addresses)) == {*own, "POST /export/"}


@pytest.mark.any_database
def test_planted_leaks_are_caught(scene):
    alice, bob, ada = scene["alice"], scene["bob"], scene["ada"]
    profile, film, night = (each.get_absolute_url() for each in (bob, scene.films[0], scene.night))

    def a_value_in_bold(response):
        response.write(f"<strong>{bob.friendships.get(friend=alice).trust}</strong>")

    def a_value_in_a_header(response):
        response["X-Weight"] = bob.friendships.get(friend=alice).trust

    def her_own_passed_on_value(response):
        response.write(f'<p class="score">{alice.friendships.get(friend=bob).passed_on}</p>')

    def inferred_trust_as_a_width(response):
        [trust] = infer_trust(network_for(alice), alice.pk, np.array([ada.pk])).trust
        response.write(f'<line stroke-width="{trust}"/>')

    def lines_ordered_by(field):
        edges = bob.friendships.order_by(field, "pk")
        return lambda response: response.writelines(f"{edge.friend}\n" for edge in edges.all())

    for address, leak in [
        (profile, a_value_in_bold),
        (profile, a_value_in_a_header),
        (night, lines_ordered_by("trust")),
        (night, lines_ordered_by("passed_on")),
        (film, her_own_passed_on_value),
        (film, inferred_trust_as_a_width),
    ]:
        assert leaks(leaking(scene.client("alice"), leak), [(None, address)]) == {address}, leak


def leaking(client, leak):
    """The client, as if every page that it gets had the leak."""
    get = client.get

    def get_with_leak(address):
        response = get(address)
        leak(response)
        return response

    client.get = get_with_leak
    return client


def opens(page):
    """An answer of the view's own. Being refused, or sent to sign in, proves nothing of it."""
    status, _, location = page.partition("\n")[0].partition(" ")
    is_sent_to_sign_in = re.match(r"/accounts/.*(login|authenticate)/", location)
    return status == "405" or (int(status) < 400 and not is_sent_to_sign_in)


@pytest.mark.any_database
def test_the_walk_reaches_every_url(scene):
    """A new URL must open for someone in the scene, or the other tests would prove nothing."""
    addresses, reached = scene.addresses(["alice", "bob"]), set()
    for viewer in (None, "alice", "ada"):
        pages = walk(scene.client(viewer), addresses)
        reached |= {name for name, address in addresses if opens(pages[address])}
    assert {name for name, _ in url_patterns()} - reached <= UNREACHED
    assert {name for name, method, *_ in api_calls(scene) if method == "get"} <= reached
    assert not opens("401 \n")
