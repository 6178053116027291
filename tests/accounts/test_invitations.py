import pytest
from django.test import Client
from django.utils import timezone

from accounts.invitations import accept, invite, revoke
from accounts.models import Invitation, Member
from tests import cast
from tests.accounts.joining import details
from tests.racing import count_winners


@pytest.mark.parametrize(("max_uses", "joined"), [("1", 1), ("10", 10), ("0", 12)])
def test_a_link_admits_as_many_as_it_was_made_for(alice, max_uses, joined):
    host = cast.signed_in(alice)
    host.post("/invitations/", {"max_uses": max_uses, "days": "7"})
    path = Invitation.objects.get().get_absolute_url()
    assert path in host.get("/invitations/").text
    for number in range(12):
        Client().post(path, details(f"guest{number}"))
    assert Member.objects.filter(invited_by=alice).count() == joined


def test_expired_revoked_and_suspended_members_links_are_dead(alice, bob, client):
    dead = [invite(alice), invite(alice), invite(bob)]
    alice.invitations.filter(pk=dead[0].pk).update(expires_at=timezone.now())
    revoke(dead[1])
    Member.objects.filter(pk=bob.pk).update(is_active=False)
    for invitation in dead:
        assert client.post(invitation.get_absolute_url(), details()).status_code == 404
    assert Member.objects.count() == 2


def test_only_its_maker_revokes_a_link(alice, bob):
    path = f"/invitations/{invite(alice).pk}/revoke/"
    assert cast.signed_in(bob).post(path).status_code == 404
    assert Invitation.objects.usable().exists()
    assert [cast.signed_in(alice).post(path).status_code for _ in range(2)] == [302, 302]
    assert not Invitation.objects.usable().exists()


@pytest.mark.parametrize("is_public", [True, False])
def test_a_visitor_learns_only_a_public_inviters_name(db, client, is_public):
    path = invite(cast.member("quentin", is_public=is_public)).get_absolute_url()
    assert ("quentin" in client.get(path).text) is is_public


def test_the_inviter_is_offered_as_a_first_friend(alice, client):
    client.post(invite(alice).get_absolute_url(), details())
    assert "Alice invited you" in client.get("/welcome/friends/").text
    client.post("/members/alice/trust/", {"trust": "8"})
    assert "Alice invited you" not in client.get("/welcome/friends/").text


def test_a_refused_newcomer_does_not_use_the_link_up(alice):
    invitation = invite(alice)
    with pytest.raises(Exception, match="is taken"):
        accept(invitation, Member(username="alice"))
    assert Invitation.objects.usable().get().uses == 0


def test_racers_share_out_exactly_the_uses_there_are(transactional_db):
    invitation = invite(cast.member("host"), max_uses=2)
    assert count_winners(lambda name: accept(invitation, Member(username=name)), "abcdef") == 2
    assert Member.objects.count() == 3


@pytest.mark.parametrize(
    ("site_url", "host", "warning"),
    [
        ("", "127.0.0.1:8000", "open only on the computer"),
        ("http://films.test:8000", "films.test:9000", "you opened the site at films.test:9000"),
        ("http://films.test", "films.test", None),
    ],
)
def test_a_link_that_may_not_open_says_why(alice, settings, site_url, host, warning):
    settings.SITE_URL, settings.ALLOWED_HOSTS = site_url, ["127.0.0.1", "films.test"]
    invite(alice)
    page = cast.signed_in(alice).get("/invitations/", headers={"Host": host}).text
    assert warning in page if warning else "FILMTRUST_URL" not in page
