import re
from datetime import timedelta

from django.db.models import F

from clubs.nights.planning import plan_night
from clubs.nights.voting import settle
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.facts import Source
from movies.catalogue.member_films import add_film
from movies.catalogue.writes import offer_facts
from movies.diary import today_for
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast
from tests.calling import Caller, refusal
from tests.clubs.conftest import FRIDAY


def test_a_film_has_the_ratings_of_its_page(api, alice, bob, chuck, jaws):
    assert api.get(f"films/{jaws.pk}").json().items() >= {("average", None), ("recommended", None)}
    for friend, trust, stars in ((bob, 9, 4), (chuck, 3, 2)):
        assert api.put(f"friends/{friend.username}", trust=trust).status_code == 200
        cast.rate(friend, jaws, stars)
    film = api.get(f"films/{jaws.pk}").json()
    page = cast.signed_in(alice).get(jaws.get_absolute_url()).text
    shown = dict(re.findall(r'data-(average|recommended|forecast)="(.*?)"', page))
    assert (film["average"], film["recommended"]) == (3, 3.5)
    assert {name: float(shown[name]) for name in shown} == {name: film[name] for name in shown}
    assert len(shown) == 3


def test_a_film_takes_few_queries(api, alice, bob, jaws, django_assert_num_queries):
    set_trust(alice, bob, 9)
    cast.rate(bob, jaws, 4)
    api.get(f"films/{jaws.pk}")
    with django_assert_num_queries(7):
        api.get(f"films/{jaws.pk}")


def test_films_are_found_by_words_and_ids_a_page_at_a_time(api, jaws):
    cast.film("Jaws 2", 1978, imdb_id="tt0077766", tmdb_id=579)
    first = api.get("films?q=jaws&page_size=1").json()
    second = api.client.get(first["next"]).json()
    assert [page["items"][0]["title"] for page in (first, second)] == ["Jaws", "Jaws 2"]
    assert second["next"] is None
    assert api.get("films?page=9").json() == {"items": [], "next": None}
    for query in ("imdb_id=tt0077766", "tmdb_id=579"):
        assert [film["title"] for film in api.items(f"films?{query}")] == ["Jaws 2"]


def test_facts_from_tmdb_are_not_passed_on(api, alice):
    film = add_film(FilmDescription("Kes", 1969), alice)
    facts = FilmDescription("Kes", 1969, runtime=111, directors=("Ken Loach",), synopsis="A hawk")
    offer_facts({film.pk: facts}, Source.TMDB)
    shown = api.get(f"films/{film.pk}").json()
    assert (shown["title"], shown["runtime"], shown["directors"]) == ("Kes", None, [])


def test_a_film_that_only_private_entries_use_is_its_members_alone(api, alice, bob):
    film, other = add_film(FilmDescription("Home Video", 1999, tmdb_id=7), alice), Caller(bob)
    assert api.put(f"films/{film.pk}/rating", stars=3, only_me=True).json()["mine"]["only_me"]
    assert refusal(other.get(f"films/{film.pk}")) == (404, "not_found")
    assert refusal(other.put(f"films/{film.pk}/rating", stars=1)) == (404, "not_found")
    for address in ("films", "films?q=home+video", "films?tmdb_id=7", "for-you"):
        assert other.items(address) == []
    api.put(f"films/{film.pk}/only-me", only_me=False)
    assert other.get(f"films/{film.pk}").json()["average"] == 3


def test_ratings_and_marks_can_be_sent_twice(api, jaws):
    for _ in range(2):
        assert api.put(f"films/{jaws.pk}/rating", stars=3.5).json()["average"] == 3.5
        assert api.put(f"films/{jaws.pk}/marks/watchlist").json()["mine"]["marks"] == ["watchlist"]
    assert [rating["stars"] for rating in api.items("ratings")] == [3.5]
    assert [len(api.items(shelf)) for shelf in ("watchlist", "favourites", "seen")] == [1, 0, 0]
    for _ in range(2):
        assert api.delete(f"films/{jaws.pk}/rating").status_code == 204
        assert api.delete(f"films/{jaws.pk}/marks/watchlist").status_code == 204
    assert api.items("ratings") == api.items("watchlist") == []


def test_a_viewing_is_logged_changed_and_deleted(api, alice, jaws):
    sent = {"stars": 3, "tags": ["Beach"], "review": "Teeth", "only_me": True}
    logged = api.post(f"films/{jaws.pk}/diary", **sent)
    assert (logged.status_code, logged.json()["watched_on"]) == (201, str(today_for(alice)))
    address = f"diary/{logged.json()['id']}"
    changed = api.patch(address, stars=4, watched_on=None).json()
    assert changed.items() >= {("stars", 4), ("watched_on", None), ("only_me", True)}
    assert changed["tags"] == ["beach"]
    assert api.items("diary") == [changed]
    assert api.delete(address).status_code == 204
    assert [review["text"] for review in api.items("reviews")] == ["Teeth"]


def test_a_retried_post_adds_nothing(api, alice, jaws):
    for address, rows, sent in [
        (f"films/{jaws.pk}/diary", alice.viewings, {"stars": 3, "review": "With the viewing"}),
        (f"films/{jaws.pk}/reviews", alice.reviews.filter(viewing=None), {"text": "Alone"}),
        ("lists", alice.filmlists, {"title": "Sharks"}),
    ]:
        assert api.post(address, **sent).json() == api.post(address, **sent).json()
        keyed = api.post(address, key="a", **sent).json()["id"]
        assert rows.count() == 2
        rows.update(posted_at=F("posted_at") - timedelta(hours=1))
        assert api.post(address, key="a", **sent).json()["id"] == keyed
        assert refusal(api.post(address, key="a", **sent, only_me=True)) == (400, "key_reused")
        api.post(address, **sent)
        assert rows.count() == 3


def test_the_title_of_a_renamed_list_can_be_used_again(api):
    first = api.post("lists", title="Best", only_me=True).json()["id"]
    assert api.patch(f"lists/{first}", title="Old").json()["only_me"]
    api.post("lists", title="Best", only_me=True)
    assert [each["title"] for each in api.items("lists")] == ["Best", "Old"]


def test_films_are_added_to_a_list_moved_and_removed(api, jaws):
    address, kes = f"lists/{api.post('lists', title='Best').json()['id']}", cast.film("Kes")
    api.put(f"{address}/films/{jaws.pk}", note="Teeth")
    assert api.put(f"{address}/films/{jaws.pk}").json()["note"] == "Teeth"
    assert api.put(f"{address}/films/{kes.pk}", number=1).json()["number"] == 1
    [second] = api.items(f"{address}/films?page=2&page_size=1")
    assert (second["number"], second["film"]["id"]) == (2, jaws.pk)
    assert api.delete(f"{address}/films/{kes.pk}").status_code == 204
    assert len(api.items(f"{address}/films")) == 1
    assert api.delete(address).status_code == 204
    assert api.items("lists") == []


def test_reviews_come_in_trust_order_with_spoilers_held_back(api, alice, bob, chuck, jaws):
    set_trust(alice, bob, 9)
    set_trust(alice, chuck, 3)
    own = api.post(f"films/{jaws.pk}/reviews", text="Mine", spoiler=True).json()["id"]
    write_review(bob, jaws, "It sinks", spoiler=True)
    write_review(chuck, jaws, "Loud")
    api.patch(f"reviews/{own}", text="Still mine")
    texts = [each["text"] for each in api.items(f"films/{jaws.pk}/reviews")]
    assert texts == ["Still mine", None, "Loud"]
    assert api.items(f"films/{jaws.pk}/reviews?spoilers=true")[1]["text"] == "It sinks"
    assert api.delete(f"reviews/{own}").status_code == 204
    assert api.items("reviews") == []


def test_trust_values_need_a_permission_of_their_own(api, alice, bob):
    friend = {"username": "bob", "name": "Bob"}
    assert api.put("friends/Bob", trust=7).json() == friend
    assert api.items("friends") == [friend]
    assert refusal(api.get("trust")) == (403, "no_trust_permission")
    allowed = Caller(alice, can_write=False, reads_trust=True)
    assert allowed.items("trust") == [{"friend": friend, "trust": 7}]
    assert refusal(api.put("friends/alice", trust=7)) == (400, "own_account")
    assert api.delete("friends/bob").status_code == 204
    assert allowed.items("trust") == []


def test_a_night_is_answered_voted_on_and_scored(clock, api, alice, bob, chuck, jaws):
    night = plan_night(bob, "Friday", invited=[alice], dates=[FRIDAY])
    [listed] = api.items("nights")
    address = f"nights/{listed['id']}"
    assert (listed["starts_at"], listed["host"]["name"]) == ("2031-03-21T19:30:00Z", "Bob")
    assert refusal(Caller(chuck).get(address)) == (404, "not_found")
    assert refusal(api.put(f"{address}/votes/{jaws.pk}")) == (400, "not_coming")
    assert api.put(f"{address}/answer", answer="maybe").json()["guests"][0]["answer"] == "maybe"
    assert api.put(f"{address}/votes/{jaws.pk}").json()["votes"][0]["film"]["id"] == jaws.pk
    api.delete(f"{address}/votes/{jaws.pk}")
    assert api.get(address).json()["votes"] == []
    settle(bob, night, jaws)
    clock("2031-03-22 09:00")
    assert api.put(f"{address}/score", stars=3).json()["scores"] == [{"name": "Alice", "stars": 3}]
    assert (len(api.items("nights")), len(api.items("nights?when=past"))) == (0, 1)


def test_for_you_offers_unseen_films_with_reasons(api, alice, bob, jaws):
    kes, ran = cast.film("Kes", 1969, runtime=111), cast.film("Ran", 1985, runtime=162)
    set_trust(alice, bob, 9)
    for film in (jaws, kes, ran):
        cast.rate(bob, film, 4)
    cast.rate(alice, jaws, 2)
    api.put(f"films/{ran.pk}/marks/watchlist")

    def titles(query=""):
        return {pick["film"]["title"] for pick in api.items(f"for-you?{query}")}

    assert titles() == {"Kes", "Ran"}
    assert titles("runtime=120") == titles("decade=1960") == {"Kes"}
    assert titles("watchlist=true") == {"Ran"}
    assert api.items("for-you?decade=1960")[0]["reason"] == "Bob liked it."
    api.put(f"films/{kes.pk}/not-for-me")
    assert titles() == {"Ran"}
    api.delete(f"films/{kes.pk}/not-for-me")
    assert titles() == {"Kes", "Ran"}
