"""Where a film's facts came from.

`Film.claims` keeps what each source said, oldest first, and the film's columns are worked out from
it. So a better source wins, and when a source is withdrawn the next best takes its place.
"""

import re
from collections import Counter
from enum import StrEnum
from typing import Any

from movies.catalogue.descriptions import ID_FIELDS, FilmDescription, describe
from movies.models import Film
from movies.titles import title_key

# Fields of a `FilmDescription`, and "source". A member's also has "by", "file" (an import) and
# "answers" (titles and years that mean this film). A moderator's has "struck_titles".
Claim = dict[str, Any]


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
_LATIN = re.compile(r"[a-z]|^[0-9]*$")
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


def join_claims(claims: list[Claim]) -> list[Claim]:
    """Makes one claim of those that have the same speaker. The first comes before the rest."""
    joined: dict[tuple[Any, ...], Claim] = {}
    for claim in claims:
        first = joined.get(_speaker(claim), claim)
        both = claim | first
        if titles := [t for t in claimed_titles(claim) if t not in claimed_titles(first)]:
            both["other_titles"] = [*first.get("other_titles", ()), *titles]
        if answers := [a for a in claim.get("answers", ()) if a not in first.get("answers", ())]:
            both["answers"] = [*first.get("answers", ()), *answers]
        joined[_speaker(claim)] = both
    return list(joined.values())


def merged_claims(duplicate: Film, kept: Film) -> list[Claim]:
    """The kept film keeps its title, and its facts unless the duplicate's have a better source."""
    claims = join_claims([*claims_of(kept), *claims_of(duplicate)])
    if resolve(claims).title == kept.title:
        return claims
    moderator = {"source": Source.MODERATOR.value, "title": kept.title}
    return join_claims([moderator, *claims])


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
        for claim in reversed(best_first):
            if claim["source"] != Source.MEMBER:  # Any catalogue's id comes before a member's.
                fields |= {name: claim[name] for name in ID_FIELDS if name in claim}
    return FilmDescription(**fields)


def set_claims(film: Film, claims: list[Claim]) -> None:
    """Sets the film's columns too. It does not save."""
    checked = any(claim["source"] != Source.MEMBER for claim in claims)
    vars(film).update(resolve(claims).as_fields(), claims=claims, checked=checked)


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
    if _RANK[named[0]["source"]] < _RANK[Source.MEMBER] or len({c["title"] for c in named}) == 1:
        return str(named[0]["title"])
    voices = {
        (title_key(title), claim["source"], claim.get("by"))
        for claim in named
        # A file that keeps an original title beside its own is in English, and prefers its own.
        for title in (claim["title"], *claim.get("other_titles", ()))
    }
    votes = Counter(key for key, _, _ in voices)
    if not _LATIN.search(title_key(named[0]["title"])):
        # No second voice is needed against another script.
        votes = Counter(dict.fromkeys(votes, 2))

    def support(claim: Claim) -> tuple[int, bool]:
        count = votes[title_key(claim["title"])]
        is_english = claim["source"] == Source.MOVIELENS or "letterboxd_uri" in claim
        return (
            (count, is_english) if claim is named[0] or (is_english and count > 1) else (0, False)
        )

    title = max(named, key=support)["title"]
    return str(next(c["title"] for c in named if title_key(c["title"]) == title_key(title)))


def _other_titles(claims: list[Claim], besides: tuple[str, ...], struck: list[str]) -> list[str]:
    titles = dict.fromkeys(map(title_key, besides), "")
    for claim in claims:
        for title in claimed_titles(claim):
            if title not in struck:
                titles.setdefault(title_key(title), title)
    return [title for title in titles.values() if title]


def _fame(claims: list[Claim]) -> int:
    """The highest that a source gives. Release 1.0.0 gave all starter films one value."""
    recorded = (each.get("fame", 0) for each in claims if each["source"] != Source.UNRECORDED)
    return int(max(recorded, default=0) or max(each.get("fame", 0) for each in claims))
