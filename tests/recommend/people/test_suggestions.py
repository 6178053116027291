from accounts.models import Member
from recommend.people.suggestions import suggestions
from social.friendships import block, set_trust
from tests import cast


def names(viewer):
    return [suggestion.tie.member.username for suggestion in suggestions(viewer)]


def test_friends_of_friends_come_by_how_many_friends_list_them(alice, bob, chuck):
    dora, emil = cast.member("dora"), cast.member("emil")
    for member, friend in [(alice, bob), (alice, chuck), (bob, alice), (bob, chuck), (bob, dora)]:
        set_trust(member, friend, 10)
    set_trust(bob, emil, 1)
    set_trust(chuck, emil, 1)
    assert names(alice) == ["emil", "dora"]
    assert "Listed by your friends Bob and Chuck." in cast.signed_in(alice).get("/members/").text

    block(emil, alice)
    Member.objects.filter(pk=dora.pk).update(is_active=False)
    assert names(Member.objects.get(pk=alice.pk)) == []


def test_taste_in_common_uses_visible_ratings_only(alice, bob, chuck):
    secretive = cast.member("secretive")
    for number in range(4):
        film = cast.film(f"Film {number}")
        cast.rate(alice, film, 4)
        cast.rate(bob, film, 3.5)
        cast.rate(chuck, film, 1)
        cast.rate(secretive, film, 4, only_me=True)
    assert names(alice) == ["bob"]
    assert "within half a star, on 4 of the 4 films" in cast.signed_in(alice).get("/members/").text
    set_trust(alice, bob, 5)
    assert names(alice) == []
