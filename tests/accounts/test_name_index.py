import random

import pytest

from accounts import name_index
from accounts.members import update_profile
from accounts.models import Member
from accounts.search import search_members
from common.paging import PastLastPage

NAMES = ["Ann", "Anna", "Joanna", "Zoë", "Lee", "Leeson", "李", "Åsa", "O’Neil"]
QUERIES = ["ann", "lee ann", "zoe", "李", "m1", "@m7", "m", "oneil asa", "nobody", "quinn", "…"]


@pytest.fixture
def members(db, monkeypatch):
    monkeypatch.setattr(name_index, "NEWEST_LEFT_OUT", 10)
    monkeypatch.setattr(name_index, "_index", None)
    draw = random.Random(1)
    return Member.objects.bulk_create(
        Member(username=f"m{number}", display_name=" ".join(draw.sample(NAMES, 2)))
        for number in range(400)
    )


def results(rf, among):
    def page(query, number):
        try:
            found = search_members(rf.get("/", {"q": query, "page": number}), among)
        except PastLastPage as past:
            return past.last_page
        return [member.username for member in found], found.has_next

    return {(query, number): page(query, number) for query in QUERIES for number in (1, 2, 30)}


def test_it_finds_what_the_database_alone_finds_whatever_has_changed_since(rf, members):
    name_index.load_names()
    for member in members[::40]:
        update_profile(member, display_name="Quinn Lee", bio="", is_public=False, time_zone="UTC")
    Member.objects.create(username="newcomer", display_name="Ann Quinn")
    members[-20].delete()
    groups = [Member.objects.all(), Member.objects.filter(pk__lt=members[50].pk)]

    with_index = [results(rf, among) for among in groups]
    name_index._index = None

    assert with_index == [results(rf, among) for among in groups]
    assert len(with_index[0]["quinn", 1][0]) == 11


def test_the_database_is_given_only_the_members_who_may_match(members):
    name_index.load_names()
    unfiltered = Member.objects.order_by("-pk")
    assert len(name_index.narrowed(unfiltered, ["m77"], 25)) == 10 + 1


def test_a_club_has_no_index(members, monkeypatch):
    monkeypatch.setattr(name_index, "NEWEST_LEFT_OUT", members[-1].pk)
    name_index.load_names()
    everyone = Member.objects.all()
    assert name_index.narrowed(everyone, ["ann"], 25) is everyone
