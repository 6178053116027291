"""How each kind of thing is described. Everything has a URI, so there are no blank nodes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote

from django.template.defaultfilters import floatformat
from django.urls import reverse
from rdflib import Literal, URIRef

from accounts.models import Member
from common.text import without_control_characters
from filmtrust.rdf.formats import Triple
from filmtrust.rdf.vocabularies import FOAF, RDF, RDFS, REV, SCHEMA, TRUST, XSD
from movies.catalogue.tmdb_terms import publishable
from movies.genres import Genre
from movies.models import Film, Rating, Review
from movies.stars import HALF_STARS
from social.models import Friendship

SPOILER = "This review contains spoilers. Its text is on its own page."


class Describer:
    """Writes one document. Its links lead to RDF/XML, which every FOAF crawler reads."""

    def __init__(self, site: str) -> None:
        self.site = site
        self._stars_described: set[int] = set()
        self._members: dict[str, URIRef] = {}

    def uri(self, url_name: str, *args: object, suffix: str = "") -> URIRef:
        return URIRef(self.site + reverse(url_name, args=args) + suffix)

    def member_uri(self, member: Member) -> URIRef:
        if member.username not in self._members:
            self._members[member.username] = self.uri("member", member.username, suffix="#me")
        return self._members[member.username]

    def film_uri(self, film: Film) -> URIRef:
        return self.uri("film", film.pk, suffix="#film")

    def member(self, member: Member) -> Iterator[Triple]:
        person = self.member_uri(member)
        yield person, RDF.type, FOAF.Person
        yield person, RDF.type, SCHEMA.Person
        yield person, FOAF.name, _text(str(member))
        yield person, FOAF.nick, _text(member.username)
        yield person, RDFS.seeAlso, self.uri("member-rdf", member.username, "rdf")

    def profile(self, member: Member) -> Iterator[Triple]:
        person, document = self.member_uri(member), self.uri("member-rdf", member.username, "rdf")
        yield document, RDF.type, FOAF.PersonalProfileDocument
        yield document, FOAF.primaryTopic, person
        yield document, FOAF.maker, person
        yield from self.member(member)
        yield person, FOAF.page, self.uri("member", member.username)
        if member.bio:
            yield person, SCHEMA.description, _text(member.bio)

    def friendship(self, member: Member, friend: Member) -> Iterator[Triple]:
        # `knows` is what FOAF tools look for; `follows` says that the link is one way.
        yield self.member_uri(member), FOAF.knows, self.member_uri(friend)
        yield self.member_uri(member), SCHEMA.follows, self.member_uri(friend)
        yield from self.member(friend)

    def trust(self, member: Member, friendship: Friendship) -> Iterator[Triple]:
        trust = _beside(self.member_uri(member), f"trust-{friendship.friend.username}")
        yield self.member_uri(member), TRUST.trustsRegarding, trust
        yield trust, RDF.type, TRUST.TopicalTrust
        yield trust, TRUST.trustedPerson, self.member_uri(friendship.friend)
        yield trust, TRUST.trustSubject, SCHEMA.Movie
        yield trust, TRUST.trustValue, Literal(friendship.trust)

    def film(self, film: Film, movie: URIRef) -> Iterator[Triple]:
        facts = publishable(film)
        yield movie, RDF.type, SCHEMA.Movie
        yield movie, SCHEMA.name, _text(facts.title)
        if facts.year:
            yield movie, SCHEMA.datePublished, _year(facts.year)
        if facts.imdb_id:
            yield (
                movie,
                SCHEMA.sameAs,
                URIRef(f"https://www.imdb.com/title/{quote(facts.imdb_id)}/"),
            )
        yield movie, RDFS.seeAlso, self.uri("film-rdf", film.pk, "rdf")

    def film_in_full(self, film: Film, movie: URIRef) -> Iterator[Triple]:
        yield from self.film(film, movie)
        facts = publishable(film)
        for title in filter(None, [facts.original_title, *facts.other_titles]):
            yield movie, SCHEMA.alternateName, _text(title)
        for genre in Genre(facts.genre_mask):
            yield movie, SCHEMA.genre, _text(genre.english_name)
        if facts.runtime:
            yield movie, SCHEMA.duration, Literal(f"PT{facts.runtime}M")
        for number, name in enumerate(facts.directors, 1):
            director = _beside(movie, f"director-{number}")
            yield movie, SCHEMA.director, director
            yield director, RDF.type, SCHEMA.Person
            yield director, SCHEMA.name, _text(name)
        if film.average is not None:
            average = _beside(movie, "average")
            yield movie, SCHEMA.aggregateRating, average
            yield average, RDF.type, SCHEMA.AggregateRating
            yield average, SCHEMA.ratingCount, Literal(film.rating_count)
            yield from _on_the_scale(
                average, Literal(floatformat(film.average, "2u"), datatype=XSD.decimal)
            )

    def rating(self, author: Member, movie: URIRef, rating: Rating) -> Iterator[Triple]:
        """Neither vocabulary has a rating with an author and a subject, but for a bare review."""
        opinion = _beside(self.member_uri(author), f"rating-{rating.film_id}")
        yield from self._opinion(opinion, author, movie, rating.posted_at)
        yield from self._rated(opinion, rating.half_stars)

    def review(
        self, author: Member, movie: URIRef, review: Review, half_stars: int | None
    ) -> Iterator[Triple]:
        opinion = _beside(self.member_uri(author), f"review-{review.pk}")
        yield from self._opinion(opinion, author, movie, review.posted_at)
        yield opinion, SCHEMA.url, URIRef(self.site + review.get_absolute_url())
        if review.spoiler:
            yield opinion, RDFS.comment, Literal(SPOILER)
        else:
            yield opinion, REV.text, _text(review.text)
            yield opinion, SCHEMA.reviewBody, _text(review.text)
        if half_stars:
            yield from self._rated(opinion, half_stars)

    def _opinion(
        self, opinion: URIRef, author: Member, movie: URIRef, posted_at: datetime
    ) -> Iterator[Triple]:
        yield movie, REV.hasReview, opinion
        yield opinion, RDF.type, REV.Review
        yield opinion, RDF.type, SCHEMA.Review
        yield opinion, REV.reviewer, self.member_uri(author)
        yield opinion, SCHEMA.author, self.member_uri(author)
        yield opinion, SCHEMA.itemReviewed, movie
        yield opinion, SCHEMA.dateCreated, Literal(posted_at.astimezone(UTC).date())

    def _rated(self, opinion: URIRef, half_stars: int) -> Iterator[Triple]:
        stars = URIRef(f"{self.site}/#stars-{_stars(half_stars)}")
        yield opinion, REV.rating, _stars(half_stars)
        yield opinion, REV.minRating, _stars(HALF_STARS[0])
        yield opinion, REV.maxRating, _stars(HALF_STARS[-1])
        yield opinion, SCHEMA.reviewRating, stars
        if half_stars not in self._stars_described:
            self._stars_described.add(half_stars)
            yield stars, RDF.type, SCHEMA.Rating
            yield from _on_the_scale(stars, _stars(half_stars))


def _on_the_scale(rating: URIRef, value: Literal) -> Iterator[Triple]:
    yield rating, SCHEMA.ratingValue, value
    yield rating, SCHEMA.worstRating, _stars(HALF_STARS[0])
    yield rating, SCHEMA.bestRating, _stars(HALF_STARS[-1])


def _beside(thing: URIRef, fragment: str) -> URIRef:
    """Another thing that the same page describes."""
    return URIRef(f"{thing.partition('#')[0]}#{fragment}")


def _text(text: str) -> Literal:
    # rdflib writes control characters raw, and no XML parser then reads the document.
    return Literal(without_control_characters(text))


@cache
def _stars(half_stars: int) -> Literal:
    return Literal(f"{half_stars / 2:.1f}", datatype=XSD.decimal)


@cache
def _year(year: int) -> Literal:
    return Literal(str(year))
