"""What sources and moderators do to the catalogue. Members' writes are in `member_films`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from common.limits import POSTS
from movies.catalogue.comparing import Evidence, have_same_id
from movies.catalogue.descriptions import FilmDescription, describe
from movies.catalogue.facts import (
    Claim,
    Source,
    claimed_titles,
    claims_of,
    make_claim,
    merged_claims,
    set_claims,
    with_claim,
    without_source,
)
from movies.catalogue.matching import match_unasked
from movies.catalogue.storing import store_films
from movies.catalogue.usage import (
    give_access,
    move_unshared_uses,
    only_me_owners,
    reveal,
    update_visibility,
)
from movies.models import Catalogue, Film


@transaction.atomic
def add_search_result(description: FilmDescription, member: Member, source: Source) -> Film:
    """Adds a film that the member found in an outside source."""
    member.lock()
    POSTS.enforce(member)
    Catalogue.lock()
    film = match_unasked([description], from_source=True)[0].film
    film = film or Film(added_by=member, member_added=True)
    film.added_at = timezone.now()
    _add_claim(film, make_claim(description, source), is_new=not film.pk)
    if film.pk:
        store_films(changed=[film])
    else:
        store_films(added=[film])
    reveal([film.pk])
    return film


@transaction.atomic
def add_from_source(descriptions: Sequence[FilmDescription], source: Source) -> list[Film]:
    """Fills in the films that are certainly here, and adds the rest. All need a title."""
    Catalogue.lock()
    found = [match.film for match in match_unasked(descriptions, from_source=True)]
    return store_from_source(list(zip(descriptions, found, strict=True)), source)


def store_from_source(
    rows: Sequence[tuple[FilmDescription, Film | None]], source: Source
) -> list[Film]:
    """For rows that have been matched under the catalogue's lock."""
    films, changed = [], []
    added: dict[object, Film] = {}
    for description, film in rows:
        if film is None or _is_another_row(film, description, source):
            film = added.setdefault(
                description.imdb_id or description.tmdb_id or description, Film()
            )
            _add_claim(film, make_claim(description, source), is_new=True)
        elif _add_claim(film, make_claim(description, source)) or film.member_added:
            film.member_added = False
            changed.append(film)
        films.append(film)
    store_films(added=list(added.values()), changed=changed)
    reveal(film.pk for film in changed if film.private)
    return films


@transaction.atomic
def offer_facts(descriptions: Mapping[int, FilmDescription], source: Source) -> None:
    """What a source now says of films, by their ids, in place of what it said before."""
    Catalogue.lock()
    films = Film.objects.in_bulk(descriptions).values()
    store_films(changed=[f for f in films if _add_claim(f, make_claim(descriptions[f.pk], source))])


@transaction.atomic
def withdraw_facts(film_ids: Collection[int], source: Source) -> None:
    """Forgets what a source said. Each fact falls back on the next best source."""
    Catalogue.lock()
    films = list(Film.objects.filter(pk__in=film_ids))
    for film in films:
        set_claims(film, without_source(claims_of(film), source))
    store_films(changed=films)


@transaction.atomic
def edit_film(film_id: int, **fields: Any) -> None:
    """A moderator's correction, which no source overrules."""
    Catalogue.lock()
    for film in Film.objects.filter(pk=film_id):
        before = describe(film)
        after = replace(before, **fields)
        _refuse_taken_ids(film, after)
        claims = claims_of(film)
        if (before.imdb_id, before.tmdb_id) != (after.imdb_id, after.tmdb_id):
            # These two were asked by id, so they may have described another film.
            claims = without_source(without_source(claims, Source.TMDB), Source.WIKIDATA)
            Film.objects.filter(pk=film_id).update(
                tmdb_fetched_at=None, tmdb_due_at=None, wikidata_due_at=None
            )
        own = next((claim for claim in claims if claim["source"] == Source.MODERATOR), {})
        old, new = before.as_fields(), after.as_fields()
        own = own | {name: new[name] for name in new if new[name] != old[name]}
        kept = claimed_titles(new)
        struck = {*own.get("struck_titles", ()), *claimed_titles(old)}.difference(kept)
        own |= {"source": Source.MODERATOR.value, "struck_titles": sorted(struck)}
        set_claims(film, with_claim(claims, own))
        store_films(changed=[film])


def absorb_film(duplicate: Film, kept: Film) -> None:
    """The last step of a merge, under the catalogue's lock, once nothing uses the duplicate."""
    set_claims(kept, merged_claims(duplicate, kept))
    kept.member_added &= duplicate.member_added
    duplicate.delete()
    store_films(changed=[kept])
    if not kept.member_added:
        reveal([kept.pk])
    update_visibility([kept.pk])


def remove_film(film: Film) -> None:
    """Deletes a locked film, under the catalogue's lock, with the shared entries about it.

    Only-me entries move to a private copy. Nothing that others can see leads to that.
    """
    if owners := only_me_owners(film):
        copy = Film(member_added=True, added_at=timezone.now(), private=True)
        set_claims(copy, claims_of(film))
        Film.objects.filter(pk=film.pk).update(imdb_id="", tmdb_id=None, letterboxd_uri="")
        store_films(added=[copy])
        move_unshared_uses(film, copy, owners)
        film.import_films.filter(job__member__in=owners).update(film=copy)
        give_access((copy.pk, member_id) for member_id in owners)
    film.delete()


def _is_another_row(film: Film, description: FilmDescription, source: Source) -> bool:
    """A source that lists a title under two years, and has no id to say otherwise, means two."""
    years = [claim.get("year") for claim in film.claims if claim["source"] == source]
    is_other_year = bool(years) and description.year not in years
    return is_other_year and not have_same_id(Evidence(description), Evidence(film))


def _refuse_taken_ids(film: Film, description: FilmDescription) -> None:
    others = Film.objects.exclude(pk=film.pk)
    for name in ("imdb_id", "tmdb_id"):
        value = getattr(description, name)
        # A private film gives up the id in silence, if only a member vouches for it.
        if value and (holder := others.public().filter(**{name: value}).first()):
            raise ValidationError(
                _("%(film)s has the id %(id)s. Merge the two films, or correct that one first."),
                code="id_taken",
                params={"film": holder, "id": value},
            )


def _add_claim(film: Film, claim: Claim, *, is_new: bool = False) -> bool:
    """Tells whether anything changed."""
    claims = [claim] if is_new else with_claim(claims_of(film), claim)
    if claims == film.claims:
        return False
    set_claims(film, claims)
    return True
