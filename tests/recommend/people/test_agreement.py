import pytest

from recommend.people.agreement import Agreement
from social.friendships import set_trust
from social.models import Friendship
from tests import cast


def suggested(*comparisons):
    agreement = Agreement()
    for mine, theirs, average in comparisons:
        agreement.add(mine, theirs, average)
    return agreement.suggested_trust


@pytest.mark.parametrize(
    ("comparisons", "trust"),
    [
        ([(4, 4, 2)] * 2, None),
        ([(3, 3, 3)] * 3, 8),
        ([(4, 4, 2)] * 20, 10),
        ([(4, 0.5, 2)] * 20, 1),
    ],
)
def test_the_suggestion_spans_the_scale_and_needs_evidence(comparisons, trust):
    assert suggested(*comparisons) == trust


def test_films_where_someone_leaves_the_crowd_count_most():
    agreeing_against_the_crowd = [(0.5, 0.5, 3), (3.5, 2.5, 3)] * 3
    agreeing_with_the_crowd = [(3, 3, 3), (0.5, 1.5, 3)] * 3
    assert suggested(*agreeing_against_the_crowd) > suggested(*agreeing_with_the_crowd)


def test_the_owner_alone_sees_a_suggestion_from_visible_ratings_and_accepts_it(alice, bob, chuck):
    set_trust(alice, bob, 2)
    for number in range(5):
        film = cast.film(f"Film {number}")
        cast.rate(alice, film, 3)
        cast.rate(bob, film, 3 if number < 3 else 0.5, only_me=number >= 3)
    client = cast.signed_in(alice)
    page = client.get("/members/alice/friends/").text
    assert "on 3 of the 3 films" in page
    assert 'formaction="/members/bob/trust/" name="trust" value="8"' in page
    assert "suggest" not in cast.signed_in(chuck).get("/members/alice/friends/").text
    assert Friendship.objects.get().trust == 2
    client.post("/members/bob/trust/", {"trust": 8})
    assert "suggest the same value" in client.get("/members/alice/friends/").text
