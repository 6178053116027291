from clubs.models import NightVote
from clubs.nights import answers, voting
from clubs.nights.answers import answer
from clubs.nights.guests import guests_of, voters
from movies.models import Film
from social.friendships import block
from tests import cast
from tests.clubs.helpers import fresh, news, refusal


def test_the_host_hears_each_guests_latest_answer_once(night, alice, bob, chuck):
    assert (news(alice), news(chuck)) == (["night_answered"], ["invited"])
    for state in ("maybe", "declined", "declined"):
        answer(chuck, night, state)
    answer(bob, night)
    assert news(alice) == ["night_answered"]
    assert "can’t come to" in cast.signed_in(alice).get("/notifications/").text
    assert refusal(answer, bob, night, "removed") == "unknown_answer"


def test_a_block_withdraws_an_invitation(night, alice, chuck):
    block(chuck, alice)
    assert news(chuck) == []
    assert refusal(answer, fresh(chuck), night) == "cannot_join"


def test_only_those_who_may_come_vote_and_only_until_it_is_settled(night, alice, bob, chuck, jaws):
    assert refusal(voting.vote, chuck, night, jaws) == "not_coming"
    for _ in range(2):
        voting.vote(bob, night, jaws)
    assert voters(guests_of(alice, night)) == {jaws: [bob]}
    answer(bob, night, "declined")
    assert voters(guests_of(alice, night)) == {}
    voting.settle(alice, night, jaws)
    assert refusal(voting.vote, alice, night, jaws) == "voting_closed"


def test_the_picker_names_the_film_or_opens_a_vote(friday, alice, bob, chuck, jaws):
    answer(chuck, friday)
    assert "night_your_turn" in news(bob)
    assert refusal(voting.vote, chuck, friday, jaws) == "no_vote"
    assert refusal(voting.settle, chuck, friday, jaws) == "not_host"
    news(chuck)
    voting.open_vote(bob, friday)
    assert news(chuck) == ["night_vote_opened"]
    voting.vote(chuck, friday, jaws)
    for _ in range(2):
        voting.settle(bob, friday, jaws)
    assert (news(chuck), news(bob)) == (["night_settled"], [])


def test_a_removed_guest_stays_out_until_invited_again(night, alice, bob, jaws):
    voting.vote(bob, night, jaws)
    answers.remove_guest(alice, night, bob)
    assert not NightVote.objects.exists()
    assert refusal(answer, bob, night) == "cannot_join"
    answers.invite(alice, night, [bob])
    assert news(bob) == ["invited"]


def test_guests_and_votes_have_limits(night, bob, chuck, admin, jaws, monkeypatch):
    monkeypatch.setattr(answers, "MAX_GUESTS", 3)
    answer(chuck, night)
    assert refusal(answer, admin, night) == "night_full"
    for number in range(voting.MAX_VOTES):
        voting.vote(bob, night, cast.film(f"Film {number}"))
    assert refusal(voting.vote, bob, night, jaws) == "too_many_votes"


def test_a_film_that_has_just_gone_cannot_be_settled_on(night, alice, jaws):
    Film.objects.filter(pk=jaws.pk).delete()
    assert refusal(voting.settle, alice, night, jaws) == "film_gone"
