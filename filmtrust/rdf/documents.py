"""What goes into each document.

People download these to publish them, and no vocabulary can mark an entry as only me. So those
entries are in no document, not even the one that their owner sees. Likewise, a document that a
visitor can fetch names no members-only profile, whoever asks for it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404
from rdflib import URIRef

from accounts.models import Member, Viewer
from common.paging import Page, page_of
from filmtrust.rdf.descriptions import Describer
from filmtrust.rdf.formats import Triple
from filmtrust.rdf.vocabularies import FOAF, RDF, RDFS
from movies.models import Film, Rating, Review
from movies.models.entries import NEWEST_FIRST
from social.models import Friendship
from social.ties import visible_friendships

FRIENDS_PER_PAGE = 1_000
RATINGS_PER_PAGE = 500
REVIEWS_PER_PAGE = 50


class MemberPage(NamedTuple):
    """The same page of each of a member's three lists."""

    friendships: Page[Friendship]
    reviews: Page[Review]
    bare_ratings: Page[Rating]

    @property
    def has_next(self) -> bool:
        return any(part.has_next for part in self)


def member_document(
    describe: Describer, viewer: Viewer, member: Member, number: int
) -> Iterator[Triple]:
    friendships = _friendships(viewer, member)
    if member.is_public:
        friendships = friendships.filter(friend__is_public=True)
    page = _member_page(viewer, member, friendships, number)
    address = describe.uri("member-rdf", member.username, "rdf")
    yield from describe.profile(member)
    yield from _paging(address, describe.member_uri(member), number, page.has_next)
    for friendship in page.friendships:
        yield from describe.friendship(member, friendship.friend)
    yield from _opinions(describe, viewer, member, page)


def private_document(describe: Describer, owner: Member, number: int) -> Iterator[Triple]:
    page = _member_page(owner, owner, _friendships(owner, owner), number)
    yield from describe.profile(owner)
    address = describe.uri("private-rdf", "rdf")
    yield from _paging(address, describe.member_uri(owner), number, page.has_next)
    for friendship in page.friendships:
        yield from describe.friendship(owner, friendship.friend)
        yield from describe.trust(owner, friendship)
    yield from _opinions(describe, owner, owner, page)


def film_reviews(viewer: Viewer, film: Film) -> QuerySet[Review]:
    reviews = Review.objects.visible_to(viewer).filter(only_me=False, member__is_public=True)
    return reviews.filter(film=film).select_related("member").order_by(*NEWEST_FIRST)


def film_document(
    describe: Describer, viewer: Viewer, film: Film, reviews: Page[Review]
) -> Iterator[Triple]:
    movie, address = describe.film_uri(film), describe.uri("film-rdf", film.pk, "rdf")
    yield from _paging(address, movie, reviews.number, reviews.has_next)
    yield from describe.film_in_full(film, movie)
    ratings = _ratings(viewer).filter(film=film, member__in=[each.member_id for each in reviews])
    half_stars = dict(ratings.values_list("member", "half_stars"))
    for review in reviews:
        yield from describe.member(review.member)
        yield from describe.review(review.member, movie, review, half_stars.get(review.member_id))


def _paging(first: URIRef, topic: URIRef, number: int, has_next: bool) -> Iterator[Triple]:
    """`rdfs:seeAlso` is the link that FOAF crawlers follow. Some look for it only on the topic."""
    page = URIRef(f"{first}?page={number}") if number > 1 else first
    yield page, RDF.type, FOAF.Document
    yield page, FOAF.primaryTopic, topic
    if has_next:
        following = URIRef(f"{first}?page={number + 1}")
        yield page, RDFS.seeAlso, following
        yield topic, RDFS.seeAlso, following


def _friendships(viewer: Viewer, member: Member) -> QuerySet[Friendship]:
    friendships = visible_friendships(viewer).filter(member=member)
    return friendships.select_related("friend").order_by("friend__username")


def _ratings(viewer: Viewer) -> QuerySet[Rating]:
    return Rating.objects.visible_to(viewer).filter(only_me=False)


def _member_page(
    viewer: Viewer, member: Member, friendships: QuerySet[Friendship], number: int
) -> MemberPage:
    film_fields = ["film__title", "film__year", "film__imdb_id", "film__claims"]
    reviews = Review.objects.visible_to(viewer).filter(member=member, only_me=False)
    bare = _ratings(viewer).filter(member=member).exclude(film__in=reviews.values("film"))
    reviews = reviews.select_related("film").only("text", "spoiler", "posted_at", *film_fields)
    bare = bare.select_related("film").only("half_stars", "posted_at", *film_fields)
    page = MemberPage(
        page_of(friendships, number, FRIENDS_PER_PAGE),
        page_of(reviews.order_by("pk"), number, REVIEWS_PER_PAGE),
        page_of(bare.order_by("film"), number, RATINGS_PER_PAGE),
    )
    if number > 1 and not any(page):
        raise Http404
    return page


def _opinions(
    describe: Describer, viewer: Viewer, member: Member, page: MemberPage
) -> Iterator[Triple]:
    """Each review carries its author's rating. A rating with no review stands by itself."""
    reviewed = [review.film_id for review in page.reviews]
    ratings = _ratings(viewer).filter(member=member, film__in=reviewed)
    half_stars = dict(ratings.values_list("film", "half_stars"))
    for review in page.reviews:
        movie = describe.film_uri(review.film)
        yield from describe.film(review.film, movie)
        yield from describe.review(member, movie, review, half_stars.get(review.film_id))
    for rating in page.bare_ratings:
        movie = describe.film_uri(rating.film)
        yield from describe.film(rating.film, movie)
        yield from describe.rating(member, movie, rating)
