"""What goes into each document.

People download these to publish them, and no vocabulary can mark an entry as only me. So those
entries are in no document, not even the one that their owner sees. Likewise, a document that a
visitor can fetch names no members-only profile, whoever asks for it.
"""

from collections.abc import Iterator

from django.db.models import QuerySet
from rdflib import URIRef

from accounts.models import Member, Viewer
from common.paging import Page
from filmtrust.rdf.descriptions import Describer
from filmtrust.rdf.formats import Triple
from filmtrust.rdf.vocabularies import FOAF, RDF, RDFS
from movies.models import Film, Rating, Review
from movies.models.entries import NEWEST_FIRST
from social.models import Friendship
from social.ties import visible_friendships


def member_document(describe: Describer, viewer: Viewer, member: Member) -> Iterator[Triple]:
    friendships = _friendships(viewer, member)
    if member.is_public:
        friendships = friendships.filter(friend__is_public=True)
    yield from describe.profile(member)
    for friendship in friendships:
        yield from describe.friendship(member, friendship.friend)
    yield from _opinions(describe, viewer, member)


def private_document(describe: Describer, owner: Member) -> Iterator[Triple]:
    yield from describe.profile(owner)
    for friendship in _friendships(owner, owner):
        yield from describe.friendship(owner, friendship.friend)
        yield from describe.trust(owner, friendship)
    yield from _opinions(describe, owner, owner)


def film_reviews(viewer: Viewer, film: Film) -> QuerySet[Review]:
    reviews = Review.objects.visible_to(viewer).filter(only_me=False, member__is_public=True)
    return reviews.filter(film=film).select_related("member").order_by(*NEWEST_FIRST)


def film_document(
    describe: Describer, viewer: Viewer, film: Film, reviews: Page[Review]
) -> Iterator[Triple]:
    def page(number: int) -> URIRef:
        query = f"?page={number}" if number > 1 else ""
        return describe.uri("film-rdf", film.pk, "rdf", suffix=query)

    movie = describe.film_uri(film)
    yield page(reviews.number), RDF.type, FOAF.Document
    yield page(reviews.number), FOAF.primaryTopic, movie
    if reviews.has_next:
        yield page(reviews.number), RDFS.seeAlso, page(reviews.number + 1)
    yield from describe.film_in_full(film, movie)
    ratings = _ratings(viewer).filter(film=film, member__in=[each.member_id for each in reviews])
    half_stars = dict(ratings.values_list("member", "half_stars"))
    for review in reviews:
        yield from describe.member(review.member)
        yield from describe.review(review.member, movie, review, half_stars.get(review.member_id))


def _friendships(viewer: Viewer, member: Member) -> QuerySet[Friendship]:
    friendships = visible_friendships(viewer).filter(member=member)
    return friendships.select_related("friend").order_by("friend__username")


def _ratings(viewer: Viewer) -> QuerySet[Rating]:
    return Rating.objects.visible_to(viewer).filter(only_me=False)


def _opinions(describe: Describer, viewer: Viewer, member: Member) -> Iterator[Triple]:
    """Each review carries its author's rating. A rating with no review stands by itself."""
    film_fields = ["film__title", "film__year", "film__imdb_id", "film__claims"]
    ratings = _ratings(viewer).filter(member=member).select_related("film").order_by("film")
    rating_of = {each.film: each for each in ratings.only("half_stars", "posted_at", *film_fields)}
    reviews = Review.objects.visible_to(viewer).filter(member=member, only_me=False)
    reviews = reviews.select_related("film").only("text", "spoiler", "posted_at", *film_fields)
    reviewed = set()
    for review in reviews.order_by("pk"):
        movie, rating = describe.film_uri(review.film), rating_of.get(review.film)
        reviewed.add(review.film)
        yield from describe.film(review.film, movie)
        yield from describe.review(member, movie, review, rating.half_stars if rating else None)
    for film, rating in rating_of.items():
        if film not in reviewed:
            movie = describe.film_uri(film)
            yield from describe.film(film, movie)
            yield from describe.rating(member, movie, rating)
