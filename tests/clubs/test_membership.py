import pytest
from django.test import Client

from accounts.administration import update_site
from accounts.invitations import accept, invite
from accounts.members import add_member
from accounts.models import Member
from accounts.setup import set_up_site, setup_path
from clubs import membership, rota
from clubs.agenda import waiting_for
from clubs.models import Club, Night
from clubs.nights.answers import answer, remove_guest
from clubs.nights.planning import delete_night, edit_night, plan_night
from clubs.nights.scoring import score_night
from clubs.permissions import is_organiser
from clubs.record.scores import shared_scores
from clubs.site_club import set_site_club
from filmtrust.moderation.members import restore_member, suspend_member
from social.friendships import block
from tests import cast
from tests.clubs.helpers import fresh, news, refusal


def order(viewer, club):
    return [each.member.username for each in rota.memberships_of(viewer, club)]


@pytest.mark.parametrize("anyone_may_join", [False, True])
def test_an_invitation_only_site_starts_with_a_club_that_newcomers_join(db, anyone_may_join):
    founder, token = Member(username="ada"), setup_path().split("/")[-2]
    set_up_site(token, founder, club_name="The Lantern", anyone_may_join=anyone_may_join)
    accept(invite(founder), Member(username="bob"))
    update_site(club_name="The Lamp", anyone_may_join=True)
    add_member(Member(username="stranger"))
    found = [(club.name, order(founder, club)) for club in Club.objects.all()]
    assert found == ([] if anyone_may_join else [("The Lamp", ["ada", "bob"])])
    assert "<span>The Lamp</span>" in Client().get("/films/").text


def test_an_administrator_makes_a_club_the_sites_own(club, alice, admin):
    assert refusal(set_site_club, alice, club, is_site_club=True) == "not_allowed"
    own = membership.start_club(admin, "Everyone")
    set_site_club(admin, own, is_site_club=True)
    assert order(admin, own) == ["ada", "alice", "bob", "chuck"]


def test_a_newcomer_is_invited_to_the_nights_to_come(friday, club, admin):
    for _ in range(2):
        response = cast.signed_in(admin).post(f"/clubs/join/{club.token}/")
        assert response.url == club.get_absolute_url()
    assert news(admin) == ["invited"]


def test_a_picker_swaps_turns_and_a_second_tap_does_not_swap_back(friday, club, alice, bob, chuck):
    assert order(alice, club) == ["alice", "chuck", "bob"]
    assert refusal(rota.swap_turns, bob, club, alice, chuck) == "not_organiser"
    news(chuck)
    for _ in range(2):
        rota.swap_turns(bob, club, bob, chuck, key="k")
    friday.refresh_from_db()
    assert (friday.picker, order(alice, club)) == (chuck, ["alice", "bob", "chuck"])
    assert news(chuck) == ["night_your_turn"]
    assert "night_your_turn" not in news(bob)
    rota.set_in_rota(alice, club, alice, in_rota=False)
    assert rota.next_picker(alice, club) == bob


def test_a_removed_member_loses_the_links_and_their_pick(friday, club, alice, bob):
    old_link = f"/clubs/join/{club.token}/"
    membership.remove_member(alice, club, bob)
    for address in (old_link, club.get_absolute_url(), friday.get_absolute_url()):
        assert cast.signed_in(bob).get(address).status_code == 404
    friday.refresh_from_db()
    assert (friday.picker, friday.has_vote) == (None, True)
    membership.add_members(alice, club, [bob])
    assert cast.signed_in(bob).get(friday.get_absolute_url()).status_code == 200


def test_a_club_always_has_an_organiser_and_its_nights_outlive_it(club, alice, bob, chuck):
    step_down = {"is_organiser": False}
    assert refusal(membership.set_organiser, alice, club, alice, **step_down) == "last_organiser"
    membership.leave_club(alice, club)
    night = plan_night(bob, "Friday", club=club)
    assert refusal(membership.delete_club, chuck, club) == "not_organiser"
    assert refusal(plan_night, alice, "Mine", club=club) == "not_in_club"
    membership.delete_club(bob, club)
    assert list(Night.objects.of(chuck)) == [night]


def test_a_club_carries_on_while_its_organiser_is_suspended(friday, club, alice, bob, chuck):
    Member.objects.filter(pk=alice.pk).update(is_active=False)
    assert [is_organiser(member, club.pk) for member in (bob, chuck)] == [True, False]
    page = cast.signed_in(chuck).get(friday.get_absolute_url()).text
    assert "I’ll host it" in page
    assert "Alice" not in page


def test_a_newcomer_picks_before_whoever_holds_a_coming_night(friday, club, alice, admin):
    membership.join_club(admin, club)
    assert order(alice, club) == ["alice", "chuck", "ada", "bob"]


def test_a_swap_is_news_to_whoever_did_not_make_it(friday, club, alice, bob, chuck):
    for member in (alice, bob, chuck):
        news(member)
    rota.swap_turns(alice, club, bob, chuck)
    assert [news(each) for each in (alice, bob, chuck)] == [
        [],
        ["club_turn_swapped"],
        ["night_your_turn"],
    ]


def test_only_an_organiser_takes_scores_out_of_the_record(watched, club, alice, bob, chuck):
    Night.objects.update(host=bob)
    score_night(chuck, watched, 2)
    assert refusal(delete_night, bob, watched) == "not_organiser"
    assert refusal(remove_guest, bob, watched, chuck) == "not_organiser"
    membership.remove_member(alice, club, bob)
    assert refusal(edit_night, bob, watched, "Mine") == "not_host"
    delete_night(alice, watched)
    assert not Night.objects.exists()


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_score_stays_when_its_member_goes_mid_film(watched, clock, club, alice, bob, is_removed):
    clock("2031-03-21 20:00")
    score_night(bob, watched, 6)
    membership.remove_member(alice, club, bob) if is_removed else membership.leave_club(bob, club)
    assert shared_scores(alice, [watched]) == {watched.pk: {bob: 6}}


def test_a_member_who_is_added_again_sees_the_nights_they_missed(friday, clock, club, alice, chuck):
    membership.remove_member(alice, club, chuck)
    clock("2031-04-01 12:00")
    membership.add_members(alice, club, [chuck])
    assert Night.objects.of(chuck).get() == friday


def test_guests_hear_when_the_picker_leaves_or_the_host_is_suspended(
    friday, club, alice, bob, chuck, admin
):
    news(chuck)
    membership.leave_club(bob, club)
    suspend_member(admin, alice)
    assert news(chuck) == ["night_host_left", "night_vote_opened"]
    restore_member(admin, alice)
    assert not friday.announcements.filter(kind="host_left")


@pytest.mark.parametrize("cause", ["declines", "suspended", "blocks"])
def test_the_host_is_asked_to_step_in_for_the_picker(friday, alice, bob, admin, cause):
    assert waiting_for(alice) == []
    {
        "declines": lambda: answer(bob, friday, "declined"),
        "suspended": lambda: suspend_member(admin, bob),
        "blocks": lambda: block(bob, alice),
    }[cause]()
    assert [todo.action for todo in waiting_for(fresh(alice))] == ["pick_instead"]
