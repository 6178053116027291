from filmtrust.moderation.members import suspend_member
from movies.ratings import rate_film
from recommend.engine.forecast.batch import Forecaster
from recommend.engine.forecast.friends import FRIENDS_HEARD
from recommend.histories import own_history
from recommend.refitting import site_tables
from social.friendships import set_trust
from tests import cast


def test_only_the_most_trusted_friends_are_heard_each_with_their_own_trust(alice, jaws):
    friends = [cast.member(f"friend{number}") for number in range(FRIENDS_HEARD + 1)]
    least, middling, *_, most = friends
    for friend in reversed(friends):
        set_trust(alice, friend, {least: 2, most: 9}.get(friend, 5))
    for friend, half_stars in ((least, 1), (middling, 4), (most, 8)):
        rate_film(friend, jaws, half_stars)

    history = own_history(alice).history

    assert sorted(zip(*history.opinions, strict=True)) == [(jaws.pk, 4, 5), (jaws.pk, 8, 9)]


def test_pages_and_commands_leave_out_the_same_one_of_equally_trusted_friends(
    settings, alice, jaws
):
    settings.EXACT_TRUST = True
    friends = [cast.member(f"friend{number}") for number in range(FRIENDS_HEARD + 1)]
    for friend in reversed(friends):
        set_trust(alice, friend, 5)
    rate_film(friends[0], jaws, 8)
    rate_film(friends[-1], jaws, 1)

    model, history, _ = own_history(alice)

    for opinions in (history.opinions, Forecaster(model, *site_tables()).opinions(alice.pk)):
        assert list(zip(*opinions, strict=True)) == [(jaws.pk, 8, 5)]


def test_a_suspended_friend_takes_no_place_among_those_heard(alice, admin, jaws):
    friends = [cast.member(f"friend{number}") for number in range(FRIENDS_HEARD + 1)]
    for friend in friends:
        set_trust(alice, friend, 5)
    rate_film(friends[-1], jaws, 8)
    suspend_member(admin, friends[0])

    assert own_history(alice).history.opinions.films.tolist() == [jaws.pk]
