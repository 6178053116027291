"""Where a film's facts came from.

`Film.claims` keeps what each source said, oldest first, and the film's columns are worked out from
it. So a better source wins, and when a source is withdrawn the next best takes its place.
"""

from collections import Counter
from enum import StrEnum
from typing import Any

from movies.catalogue.descriptions import FilmDescription, describe
from movies.models import Film
from movies.titles import title_key

Claim = dict[str, Any]  # Fields of a `FilmDescription`, and "source". A member's also has "by".


class Source(StrEnum):
    MODERATOR = "moderator"
    UNRECORDED = "unrecorded"  # From before sources were recorded, so perhaps a moderator.
    STARTER = "starter"
    TMDB = "tmdb"
    WIKIDATA = "wikidata"
    MOVIELENS = "movielens"
    MEMBER = "member"


# Lower wins, and between equals the earlier. MovieLens's years and titles are wrong about as
# often as those in members' files.
_RANK = {source: rank for rank, source in enumerate(Source)} | {Source.MOVIELENS: len(Source) - 1}
_FACTS = tuple(FilmDescription.__dataclass_fields__)
_ONLY_FROM_TMDB = ("poster_path", "synopsis", "cast")


def make_claim(description: FilmDescription, source: Source, **marks: Any) -> Claim:
    facts = {name: value for name, value in description.as_fields().items() if value}
    return {"source": source.value, **marks, **facts}


def claims_of(film: Film) -> list[Claim]:
    """A film with no record has one made from its columns."""
    if film.claims:
        return list(film.claims)
    if not film.checked:
        return [make_claim(describe(film), Source.MEMBER, by=film.added_by_id)]
    # Of the sources that there were, only MovieLens names no director.
    claim = make_claim(describe(film), Source.UNRECORDED if film.directors else Source.MOVIELENS)
    from_tmdb = {name: claim.pop(name) for name in _ONLY_FROM_TMDB if name in claim}
    return [claim, {"source": Source.TMDB.value, **from_tmdb}] if from_tmdb else [claim]


def with_claim(claims: list[Claim], new: Claim) -> list[Claim]:
    """A source's new claim takes the place of its old one."""
    for place, old in enumerate(claims):
        if _speaker(old) == _speaker(new):
            return [*claims[:place], new, *claims[place + 1 :]]
    return [*claims, new]


def without_source(claims: list[Claim], source: Source) -> list[Claim]:
    """A film that no other source knows keeps its name, so that members' entries still have one."""
    rest = [claim for claim in claims if claim["source"] != source]
    if any(claim.get("title") for claim in rest):
        return rest
    known = resolve(claims)
    name = FilmDescription(known.title, known.year, imdb_id=known.imdb_id, tmdb_id=known.tmdb_id)
    return [make_claim(name, Source.MEMBER), *rest]


def joined_claims(duplicate: Film, kept: Film) -> list[Claim]:
    """The kept film keeps its title. What a source says comes before what a member said."""
    ours, theirs = claims_of(kept), claims_of(duplicate)
    claims = [*theirs, *ours] if duplicate.checked > kept.checked else [*ours, *theirs]
    joined: dict[tuple[Any, ...], Claim] = {}
    for claim in claims:
        first = joined.setdefault(_speaker(claim), claim)
        if first is not claim:
            titles = [*first.get("other_titles", ()), *claimed_titles(claim)]
            joined[_speaker(claim)] = claim | first | {"other_titles": titles}
    claims = list(joined.values())
    if resolve(claims).title == kept.title:
        return claims
    moderator = {"source": Source.MODERATOR.value, "title": kept.title}
    return with_claim(claims, joined.get(_speaker(moderator), {}) | moderator)


def resolve(claims: list[Claim]) -> FilmDescription:
    """Each fact from the best source that gives it, and the titles of them all."""
    best_first = _best_first(claims)
    facts: dict[str, Any] = {}
    local_titles: dict[str, str] = {}
    for claim in reversed(best_first):
        facts |= claim
        local_titles |= claim.get("local_titles", {})
    fields = {name: facts[name] for name in _FACTS if name in facts}
    if len(claims) > 1 or "struck_titles" in facts:
        fields["title"] = _title(best_first)
        named = (fields["title"], fields.get("original_title", ""), *local_titles.values())
        struck = facts.get("struck_titles", ())
        fields["other_titles"] = _other_titles(best_first, besides=named, struck=struck)
        fields["local_titles"] = local_titles
        fields["fame"] = _fame(claims)
        giver = next((claim for claim in best_first if "tmdb_id" in claim), {})
        if giver and not _may_give_tmdb_id(giver, fields.get("imdb_id"), claims):
            del fields["tmdb_id"]
    return FilmDescription(**fields)


def set_claims(film: Film, claims: list[Claim]) -> None:
    """Sets the film's columns too. It does not save."""
    checked = any(claim["source"] != Source.MEMBER for claim in claims)
    vars(film).update(resolve(claims).as_fields(), claims=claims, checked=checked)


def source_of(film: Film, fact: str) -> Source | None:
    value = getattr(film, fact)
    giving = (each for each in _best_first(claims_of(film)) if value and each.get(fact) == value)
    return next((Source(claim["source"]) for claim in giving), None)


def describe_without(film: Film, source: Source) -> FilmDescription:
    """The film as the other sources know it."""
    return resolve(without_source(claims_of(film), source))


def claimed_titles(claim: Claim) -> list[str]:
    titles = (claim.get("title"), claim.get("original_title"), *claim.get("other_titles", ()))
    return [title for title in titles if title]


def _speaker(claim: Claim) -> tuple[Any, ...]:
    return claim["source"], claim.get("by"), claim.get("file")


def _best_first(claims: list[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: _RANK[claim["source"]])


def _title(best_first: list[Claim]) -> str:
    """Among the weakest sources the first title stands, until two agree on an English one.

    That replaces both a title in one member's language and a working title from MovieLens.
    """
    named = [claim for claim in best_first if claim.get("title")]
    if _RANK[named[0]["source"]] == _RANK[Source.MEMBER]:
        voices = {(title_key(each["title"]), each["source"], each.get("by")) for each in named}
        votes = Counter(key for key, _, _ in voices)
        for claim in named:
            is_english = claim["source"] == Source.MOVIELENS or "letterboxd_uri" in claim
            if (
                is_english
                and votes[title_key(claim["title"])] > votes[title_key(named[0]["title"])]
            ):
                return str(claim["title"])
    return str(named[0]["title"])


def _other_titles(claims: list[Claim], besides: tuple[str, ...], struck: list[str]) -> list[str]:
    titles = dict.fromkeys(map(title_key, besides), "")
    for claim in claims:
        for title in claimed_titles(claim):
            if title not in struck:
                titles.setdefault(title_key(title), title)
    return [title for title in titles.values() if title]


def _may_give_tmdb_id(claim: Claim, imdb_id: str | None, claims: list[Claim]) -> bool:
    """A member's TMDB id is believed against a catalogue only if their IMDb id was right."""
    is_checked = any(each["source"] != Source.MEMBER and "imdb_id" in each for each in claims)
    return claim["source"] != Source.MEMBER or not is_checked or claim.get("imdb_id") == imdb_id


def _fame(claims: list[Claim]) -> int:
    """Sources see different sides of fame. The first starter list gave every film the same."""
    recorded = (each.get("fame", 0) for each in claims if each["source"] != Source.UNRECORDED)
    return int(max(recorded, default=0) or max(each.get("fame", 0) for each in claims))
