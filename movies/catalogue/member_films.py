"""What members' files and forms do to the catalogue: add films, and fill gaps in them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.limits import POSTS
from movies.catalogue.comparing import Evidence, Likeness, compare, facts_agree, have_same_id
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.duplicates import note_duplicates
from movies.catalogue.facts import (
    Claim,
    Source,
    claims_of,
    join_claims,
    make_claim,
    resolve,
    set_claims,
)
from movies.catalogue.matching import match_unasked
from movies.catalogue.storing import store_films
from movies.catalogue.usage import give_access, reveal, used_by_others
from movies.models import Catalogue, Film, LikelyDuplicate
from movies.titles import title_key

# A film that only weak sources know keeps this many claims even if they add no fact. Its facts
# then survive when one of the files is undone.
FILES_KEPT = 3
MAX_CLAIMS = 20


@transaction.atomic
def add_files_films(
    descriptions: Sequence[FilmDescription], member: Member, file_id: int, *, private: bool
) -> list[Film]:
    """The films for titled rows that match nothing that the member can see."""
    Catalogue.lock()
    films: list[Film] = []
    added: dict[str, list[Film]] = {}
    reused: dict[int, Film] = {}
    for description, match in zip(descriptions, match_unasked(descriptions), strict=True):
        film, claim = match.film, _claim(description, member, file_id)
        if film and film.private and _can_take_over(film, description):
            film = reused.setdefault(film.pk, film)
            _take_over(film, claim)
        elif film is None or film.private:
            namesakes = added.setdefault(title_key(description.title), [])
            row = Evidence(description)
            same = [each for each in namesakes if compare(row, Evidence(each)) > Likeness.LIKELY]
            if len(same) == 1:
                film = same[0]
                set_claims(film, join_claims([*film.claims, claim]))
            else:
                film = _new_film(claim, member, private=private)
                namesakes.append(film)
        films.append(film)
    store_films(added=[f for each in added.values() for f in each], changed=list(reused.values()))
    give_access((film.pk, member.pk) for film in films if film.private)
    return films


@transaction.atomic
def add_film(
    description: FilmDescription,
    member: Member,
    *,
    key: str = "",
    file_id: int | None = None,
    private: bool = False,
) -> Film:
    """Adds a film that the member says is none of its candidates. It gets the ids that are free."""
    if not description.title:
        raise ValidationError(_("A film needs a title."), code="required")
    member.lock()
    Catalogue.lock()
    claim = _claim(description, member, file_id)
    if earlier := added_before(member, key, Film.objects.all()):
        # Once anyone else relies on the film, only a moderator corrects it.
        if not earlier.checked and not used_by_others(earlier, member):
            set_claims(earlier, [claim])
            store_films(changed=[earlier])
        return earlier
    film = match_unasked([description])[0].film
    visible = Film.objects.visible_to(member)
    if film and _can_take_over(film, description) and not visible.filter(pk=film.pk).exists():
        _take_over(film, claim)
        store_films(changed=[film])
        if private:
            give_access([(film.pk, member.pk)])
        else:
            reveal([film.pk])
    else:
        film = _new_film(claim, member, private=private)
        store_films(added=[film])
        give_access([(film.pk, member.pk)] if private else [])
        # The member has said that it is another film, so only a moderator may merge it.
        LikelyDuplicate.objects.filter(other=film).update(shares_id=False)
        note_duplicates([film])
    return remember(member, key, film)


@transaction.atomic
def add_film_by_hand(description: FilmDescription, member: Member, *, key: str = "") -> Film:
    film = add_film(description, member, key=key)
    POSTS.enforce(member)
    return film


@transaction.atomic
def attach_facts(
    rows: Mapping[FilmDescription, int], member: Member, file_id: int, *, answered: bool = False
) -> None:
    """Gives each film, by its id, what a row of a file knows, if the rest of the row agrees.

    With `answered`, the member chose the film, and the same row then finds it in anyone's file.
    """
    Catalogue.lock()
    films = Film.objects.in_bulk(rows.values())
    changed = {}
    for description, film_id in rows.items():
        film, claim = films[film_id], _claim(description, member, file_id)
        row, known, old = Evidence(description), Evidence(film), claims_of(film)
        if len(old) >= MAX_CLAIMS or not facts_agree(row, known):
            continue
        if answered and description.title and not have_same_id(row, known):
            if not compare(row, known) and row.ids.keys() & known.ids.keys():
                continue  # Its id says that it is another film.
            claim["answers"] = [[title_key(description.title), description.year]]
        claims = join_claims([*old, claim])
        if claims != old and (answered or _is_worth_keeping(old, claims)):
            set_claims(film, claims)
            changed[film_id] = film
    store_films(changed=list(changed.values()))


@transaction.atomic
def withdraw_file(film_ids: Collection[int], file_id: int) -> None:
    """Forgets what a file said of films, except those of which nothing else is known."""
    Catalogue.lock()
    changed = []
    for film in Film.objects.filter(pk__in=film_ids):
        rest = [claim for claim in film.claims if claim.get("file") != file_id]
        if rest != film.claims and any(claim.get("title") for claim in rest):
            set_claims(film, rest)
            changed.append(film)
    store_films(changed=changed)


def part_from(
    film: Film, row: FilmDescription, member: Member, file_ids: Collection[int | None]
) -> bool:
    """Takes back what a row said of a film that it is not, which frees the ids that it gave.

    Refuses, with False, if the film is nothing but that row.
    """
    rest = [
        claim
        for claim in claims_of(film)
        if claim.get("by") != member.pk or claim.get("file") not in file_ids
    ]
    if not any(claim.get("title") for claim in rest):
        return False
    for claim in rest:
        # No catalogue gives Letterboxd's addresses, so this one came from the row.
        if claim["source"] != Source.MEMBER and claim.get("letterboxd_uri") == row.letterboxd_uri:
            del claim["letterboxd_uri"]
    set_claims(film, rest)
    store_films(changed=[film])
    return True


def _is_worth_keeping(old: list[Claim], new: list[Claim]) -> bool:
    """Most rows only repeat what is known, and storing them all would bloat every film."""
    if resolve(old) != resolve(new) or {c.get("year") for c in new} - {c.get("year") for c in old}:
        return True
    is_weak = all(claim["source"] in (Source.MEMBER, Source.MOVIELENS) for claim in old)
    return is_weak and len(new) <= FILES_KEPT


def _claim(description: FilmDescription, member: Member, file_id: int | None) -> Claim:
    plain = replace(description, fame=0, afi_rank=None, poster_path="", synopsis="", line="")
    return make_claim(plain, Source.MEMBER, by=member.pk, file=file_id)


def _new_film(claim: Claim, member: Member, *, private: bool) -> Film:
    film = Film(added_by=member, member_added=True, added_at=timezone.now(), private=private)
    set_claims(film, [claim])
    return film


def _can_take_over(film: Film, description: FilmDescription) -> bool:
    """The film will lose what its owner said of it, so a title alone is not enough."""
    return description.year == film.year or have_same_id(Evidence(description), Evidence(film))


def _take_over(film: Film, claim: Claim) -> None:
    """Another member's private film starts afresh with the newcomer's words.

    Any fact that the newcomer did not give would show that somebody had brought it before.
    """
    kept = [
        old
        for old in claims_of(film)
        if old["source"] != Source.MEMBER or old.get("by") == claim["by"]
    ]
    film.added_by_id, film.added_at = claim["by"], timezone.now()
    set_claims(film, join_claims([claim, *kept]))
