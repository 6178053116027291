from django.contrib.staticfiles import finders

from accounts.administration import update_site
from clubs.nights.planning import plan_night
from filmtrust.home.loved import loved_by_friends
from movies.models import Rating
from movies.ratings import save_ratings
from social.friendships import set_trust
from tests import cast


def test_home_leads_with_the_next_night_and_what_waits(alice, bob):
    plan_night(bob, "Friday", invited=[alice])
    page = cast.signed_in(alice).get("/").text
    parts = ["Next movie night", "Say whether you are coming to Friday.", "Find friends"]
    assert sorted(parts, key=page.index) == parts


def test_friends_with_only_imports_fill_home_with_what_they_love(alice, bob, chuck, jaws):
    kes, ran, seen, dull, secret = map(cast.film, ["Kes", "Ran", "Seen", "Dull", "Secret"])
    histories = {bob: {jaws: 7, kes: 8, seen: 8, dull: 6}, chuck: {jaws: 7, ran: 7}}
    for friend, stars in histories.items():
        set_trust(alice, friend, 5)
        save_ratings(
            friend, [Rating(film=f, half_stars=n, imported=True) for f, n in stars.items()]
        )
    cast.rate(bob, secret, 4, only_me=True)
    cast.rate(alice, seen, 2)
    assert loved_by_friends(alice) == [(jaws, [bob, chuck]), (kes, [bob]), (ran, [chuck])]
    page = cast.signed_in(alice).get("/").text
    assert "What your friends love" in page
    assert "Find friends" not in page


def test_only_the_demo_leads_to_the_papers_example(alice, client, settings):
    film, member = cast.film("A Clockwork Orange", 1971), cast.signed_in(alice)
    assert "the paper’s example" not in member.get("/").text + client.get("/").text
    settings.DEMO = True
    assert f'href="{film.get_absolute_url()}">Open the example' in member.get("/").text
    assert "the paper’s example" in client.get("/").text


def test_a_phone_can_put_the_site_on_its_home_screen(alice, client):
    update_site(club_name="The Regulars", anyone_may_join=False)
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("The Regulars", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])
