"""The one way in which films are added and changed.

Members' files and forms add films but never change one. Sources fill films in but never rename one.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from movies.catalogue.comparing import (
    have_different_directors,
    have_different_ids,
    have_same_id,
    title_keys,
)
from movies.catalogue.descriptions import MAX_NAMES, FilmDescription
from movies.catalogue.matching import Match, Shelf, match_films
from movies.models import Catalogue, Film
from movies.titles import title_key

_FACTS = ("year", "runtime", "directors", "genre_mask", "imdb_id", "tmdb_id", "afi_rank")
_WRITTEN = (*FilmDescription.__dataclass_fields__, "checked", "revision")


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
            vars(earlier).update(replace(description, fame=0, afi_rank=None).as_fields())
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
def add_search_result(description: FilmDescription, member: Member) -> Film:
    """Adds a film that the member found in an outside source."""
    member.lock()
    POSTS.enforce(member)
    return add_from_source([description])[0]


@transaction.atomic
def add_from_source(descriptions: Sequence[FilmDescription]) -> list[Film]:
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
            film = Film(**description.as_fields())
            shelf.add(film)
            added.append(film)
        elif _fill_in(film, description) and film.pk:
            changed.append(film)
        films[position] = film
    _save(added=added, changed=changed)
    return [films[position] for position in range(len(descriptions))]


@transaction.atomic
def fill_in_film(film_id: int, description: FilmDescription) -> None:
    """Fills in one film from a source's description of it."""
    Catalogue.lock()
    _save(changed=[film for film in Film.objects.filter(pk=film_id) if _fill_in(film, description)])


@transaction.atomic
def edit_film(film_id: int, **fields: Any) -> None:
    """A moderator's correction."""
    Catalogue.lock()
    for film in Film.objects.filter(pk=film_id):
        ids = (film.imdb_id, film.tmdb_id)
        vars(film).update(fields, checked=True)
        if ids != (film.imdb_id, film.tmdb_id):
            Film.objects.filter(pk=film_id).update(**Film.WITHOUT_TMDB, tmdb_due_at=None)
        _save(changed=[film])


def _is_used_by_others(film: Film, member: Member) -> bool:
    entries = (film.ratings, film.viewings, film.reviews, film.marks)
    listed = film.list_items.exclude(film_list__member=member)
    return listed.exists() or any(each.exclude(member=member).exists() for each in entries)


def _members_film(description: FilmDescription, member: Member) -> Film:
    fields = replace(description, fame=0, afi_rank=None).as_fields()
    return Film(**fields, added_by=member, checked=False)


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


def _fill_in(film: Film, description: FilmDescription) -> bool:
    """Fills the gaps, and corrects what only a member has said. Tells whether anything changed."""
    before = [getattr(film, name) for name in _WRITTEN]
    offered = description.as_fields()
    if not film.checked:
        film.imdb_id, film.tmdb_id = "", None
    for name in _FACTS:
        if offered[name] and not (film.checked and getattr(film, name)):
            setattr(film, name, offered[name])
    if not film.original_title and description.original_title != film.title:
        film.original_title = description.original_title
    known = title_keys(film)
    titles = (description.title, description.original_title, *description.other_titles)
    new_titles = [title for title in titles if title and title_key(title) not in known]
    film.other_titles = [*film.other_titles, *new_titles][:MAX_NAMES]
    film.fame = max(film.fame, description.fame)
    film.checked = True
    return before != [getattr(film, name) for name in _WRITTEN]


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
