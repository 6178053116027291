"""Shorthands for setting a scene, through the site's own write functions."""

from django.test import Client

from accounts.models import Member
from movies.models import Film
from movies.ratings import rate_film

PASSWORD = "a-long-test-password"


def member(username, **fields):
    new = Member(username=username, **fields)
    new.set_password(PASSWORD)
    new.save()
    return new


def film(title, year=None, **fields):
    return Film.objects.create(title=title, year=year, **fields)


def rate(rater, rated, stars, **options):
    rate_film(rater, rated, round(stars * 2), **options)


def signed_in(as_member, **options):
    client = Client(**options)
    client.force_login(as_member)
    return client
