"""The one way in which films are added and changed."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.batching import batched
from common.limits import POSTS
from movies.catalogue.comparing import (
    have_different_directors,
    have_different_ids,
    have_same_id,
    title_keys,
)
from movies.catalogue.descriptions import FilmDescription, describe
from movies.catalogue.facts import (
    Claim,
    Source,
    claimed_titles,
    claims_of,
    joined_claims,
    make_claim,
    set_claims,
    with_claim,
    without_source,
)
from movies.catalogue.matching import Match, Shelf, match_films
from movies.catalogue.usage import give_access, reveal, update_visibility
from movies.models import Catalogue, Film

_WRITTEN = (
    *FilmDescription.__dataclass_fields__,
    *("claims", "checked", "member_added", "revision"),
)


@transaction.atomic
def match_or_add_films(descriptions: Sequence[FilmDescription], member: Member) -> list[Match]:
    """As `match_films`, but adds the missing films. Only those with no title stay missing."""
    Catalogue.lock()
    matches = match_films(descriptions)
    shelf, added = Shelf(), []
    for position, description in enumerate(descriptions):
        if matches[position].is_missing and description.title:
            film = shelf.match(description).film
            if film is None:
                film = _members_film(description, member)
                shelf.add(film)
                added.append(film)
            matches[position] = Match(film)
    _save(added=added)
    return matches


@transaction.atomic
def add_film(description: FilmDescription, member: Member, *, key: str = "") -> Film:
    """Adds a film that the member says is none of its candidates."""
    if not description.title:
        raise ValidationError("A film needs a title.", code="required")
    member.lock()
    Catalogue.lock()
    if earlier := added_before(member, key, Film.objects.all()):
        # Once anyone else relies on the film, only a moderator corrects it.
        if not earlier.checked and not _is_used_by_others(earlier, member):
            set_claims(earlier, [_members_claim(description, member)])
            _save(changed=[earlier])
        return earlier
    (match,) = match_films([description])
    if match.film and have_same_id(description, match.film):
        return match.film
    film = _members_film(description, member)
    _save(added=[film])
    return remember(member, key, film)


@transaction.atomic
def add_film_by_hand(description: FilmDescription, member: Member, *, key: str = "") -> Film:
    film = add_film(description, member, key=key)
    POSTS.enforce(member)
    return film


@transaction.atomic
def add_search_result(description: FilmDescription, member: Member, source: Source) -> Film:
    """Adds a film that the member found in an outside source."""
    member.lock()
    POSTS.enforce(member)
    (film,) = add_from_source([description], source, for_member=member)
    if film.private:
        give_access([(film.pk, member.pk)])
    return film


@transaction.atomic
def add_from_source(
    descriptions: Sequence[FilmDescription], source: Source, *, for_member: Member | None = None
) -> list[Film]:
    """Fills in the films that the catalogue has, and adds the rest. All need a title."""
    Catalogue.lock()
    matches = match_films(descriptions)
    shelf, added, changed = Shelf(), [], []
    films: dict[int, Film] = {}
    # Certain matches go first. They give films their ids, which rules out doubtful claims.
    for position in sorted(range(len(matches)), key=lambda each: matches[each].film is None):
        description = descriptions[position]
        film = shelf.match(description).film
        if film is None or not have_same_id(description, film):
            film = matches[position].film or _only_possibility(description, matches[position])
        if film is None:
            film = Film(
                added_by=for_member,
                member_added=bool(for_member),
                added_at=for_member and timezone.now(),
            )
            set_claims(film, [make_claim(description, source)])
            shelf.add(film)
            added.append(film)
        else:
            is_adopted = film.member_added and not for_member
            film.member_added &= not is_adopted
            if (_add_claim(film, make_claim(description, source)) or is_adopted) and film.pk:
                changed.append(film)
        films[position] = film
    _save(added=added, changed=changed)
    reveal(film.pk for film in changed if film.private and not film.member_added)
    return [films[position] for position in range(len(descriptions))]


@transaction.atomic
def offer_facts(descriptions: Mapping[int, FilmDescription], source: Source) -> None:
    """What a source now says of films, by their ids, in place of what it said before."""
    Catalogue.lock()
    films = Film.objects.in_bulk(descriptions).values()
    _save(changed=[f for f in films if _add_claim(f, make_claim(descriptions[f.pk], source))])


def withdraw_facts(film_ids: Iterable[int], source: Source) -> None:
    """Forgets what a source said. Each fact falls back on the next best source."""
    for batch in batched(list(film_ids)):
        with transaction.atomic():
            Catalogue.lock()
            films = list(Film.objects.filter(pk__in=batch))
            for film in films:
                set_claims(film, without_source(claims_of(film), source))
            _save(changed=films)


@transaction.atomic
def edit_film(film_id: int, **fields: Any) -> None:
    """A moderator's correction, which no source overrules."""
    Catalogue.lock()
    for film in Film.objects.filter(pk=film_id):
        before = describe(film)
        after = replace(before, **fields)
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
        _save(changed=[film])


def absorb_film(duplicate: Film, kept: Film) -> None:
    """The last step of a merge, under the catalogue's lock, once nothing uses the duplicate."""
    set_claims(kept, joined_claims(duplicate, kept))
    kept.member_added &= duplicate.member_added
    duplicate.delete()
    _save(changed=[kept])
    if not kept.member_added:
        reveal([kept.pk])
    update_visibility([kept.pk])


def _is_used_by_others(film: Film, member: Member) -> bool:
    entries = (film.ratings, film.viewings, film.reviews, film.marks)
    listed = film.list_items.exclude(film_list__member=member)
    return listed.exists() or any(each.exclude(member=member).exists() for each in entries)


def _members_film(description: FilmDescription, member: Member) -> Film:
    film = Film(added_by=member, member_added=True, added_at=timezone.now())
    set_claims(film, [_members_claim(description, member)])
    return film


def _members_claim(description: FilmDescription, member: Member) -> Claim:
    return make_claim(replace(description, fame=0, afi_rank=None), Source.MEMBER, by=member.pk)


def _only_possibility(description: FilmDescription, match: Match) -> Film | None:
    """With nobody to ask, a namesake of about that year will do if nothing speaks against it."""
    possible = [
        film
        for film in match.candidates
        if title_keys(film) & title_keys(description)
        and not have_different_ids(description, film)
        and not have_different_directors(description, film)
    ]
    return possible[0] if len(possible) == 1 else None


def _add_claim(film: Film, claim: Claim) -> bool:
    """Tells whether anything changed."""
    claims = with_claim(claims_of(film), claim)
    if claims == film.claims:
        return False
    set_claims(film, claims)
    return True


def _save(*, added: Sequence[Film] = (), changed: Sequence[Film] = ()) -> None:
    """Under the catalogue's lock revisions commit in order, so that no index can miss one."""
    if not (added or changed):
        return
    # Rows are locked in the order that tallies use. A film just merged away drops out.
    by_id = {film.pk: film for film in changed}
    rows = Film.objects.select_for_update(no_key=True).filter(pk__in=by_id).order_by("pk")
    changed = [by_id[film_id] for film_id in rows.values_list("pk", flat=True)]
    latest = Film.objects.aggregate(latest=Max("revision", default=0))["latest"]
    for revision, film in enumerate([*changed, *added], start=max(latest + 1, time.time_ns())):
        film.revision = revision
    # An upsert, because `bulk_update` takes several times as long.
    Film.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=_WRITTEN
    )
    Film.objects.bulk_create(added, batch_size=1_000)
