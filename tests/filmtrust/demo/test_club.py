import re

from django.db.models import Sum
from django.test import Client

from accounts.models import Member
from clubs.agenda import next_nights
from clubs.models import Club
from filmtrust.demo.club import populate
from movies.catalogue.starter import load_starter_films
from movies.models import Film, Rating


def test_the_demo_shows_the_papers_first_figure(db, settings):
    settings.DEMO = True
    load_starter_films()
    populate()
    assert Member.objects.filter(bio__contains="invented").count() == Member.objects.count() == 60
    assert Film.objects.aggregate(votes=Sum("rating_count"))["votes"] == Rating.objects.count()

    client = Client()
    assert client.post("/demo/", {"name": "tomos"}).status_code == 404
    assert "From your friends" in client.post("/demo/", {"name": "maya"}, follow=True).text
    page = client.get(Film.objects.get(title="A Clockwork Orange").get_absolute_url()).text
    assert 'data-recommended="0.5"' in page
    assert abs(float(re.search(r'data-average="(.*?)"', page)[1]) - 3) < 0.2
    assert "A Clockwork Orange" in client.get("/for-you/").text

    club = Club.objects.get()
    dates = sorted(club.nights.values_list("date", flat=True))
    assert (dates[-1] - dates[0]).days >= 364
    assert next_nights(Member.objects.get(username="maya"))[0].date == dates[-1]
    assert "Best picker" in client.get(f"/clubs/{club.pk}/year/").text

    pages = ["/", "/notifications/", "/invitations/", "/members/", "/for-you/", "/nights/"]
    tabs = ["", "films/", "diary/", "reviews/", "lists/", "watchlist/", "favourites/", "stats/"]
    assert 'class="empty"' not in client.get("/admin/").text
    for name in re.findall(r'name="name" value="(\w+)"', client.get("/demo/").text):
        client.post("/demo/", {"name": name})
        for url in [*pages, "/settings/blocks/", *(f"/members/{name}/{tab}" for tab in tabs)]:
            response = client.get(url)
            assert response.status_code == 200, (name, url)
            assert 'class="empty"' not in response.text, (name, url)
        assert "Only you see this viewing" in client.get(f"/members/{name}/diary/").text
