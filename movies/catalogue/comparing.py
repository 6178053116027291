"""Weighs the evidence that a description and a film, or two films, are the same."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from itertools import permutations
from typing import Any, cast

from rapidfuzz.distance import OSA

from common.folding import words
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.facts import Source
from movies.models import Film
from movies.models.films import WELL_KNOWN
from movies.titles import article_first, loose_key, loose_words, part_keys, title_key

# Catalogues date a film by its festival, its home release or its release abroad.
YEARS_OF_DOUBT = 2
# A film whose release was delayed has dates further apart. A title alone is not enough for this.
YEARS_OF_DOUBT_IF_HELD_BACK = 5
SHORTEST_FEATURE = 40


class Likeness(IntEnum):
    """From `LIKELY` up, the best evidence wins unasked."""

    DIFFERENT = 0
    POSSIBLE = 1  # Worth a question.
    LIKELY = 2  # The same film, unless anything else is possible.
    TITLE_AND_YEAR = 3
    ID_AND_YEAR = 4  # Only members vouch for the id, and the titles differ.
    CHECKED_TITLE_AND_YEAR = 5
    DIRECTOR = 6
    DIRECTOR_AND_YEAR = 7
    ANSWER = 8
    ID = 9


class Evidence:
    """What is known of a film or said in a description, in forms that can be compared."""

    def __init__(self, subject: Film | FilmDescription, *, checked: bool = False) -> None:
        self.subject = subject
        self.claims: list[dict[str, Any]] = subject.claims if isinstance(subject, Film) else []
        self.checked = subject.checked if isinstance(subject, Film) else checked
        self.ids = {name: value for name in ID_FIELDS if (value := getattr(subject, name))}

    @property
    def film(self) -> Film:
        return cast(Film, self.subject)

    @cached_property
    def titles(self) -> list[str]:
        film = self.subject
        titles = (film.title, film.original_title, *film.other_titles)
        return [title for title in (*titles, *dict(film.local_titles).values()) if title]

    @cached_property
    def keys(self) -> set[str]:
        return set(map(title_key, self.titles))

    @cached_property
    def loose_keys(self) -> set[str]:
        return set(map(loose_key, self.titles))

    @cached_property
    def spellings(self) -> set[str]:
        """The keys, with their articles."""
        return {"".join(words(article_first(title))) for title in self.titles}

    @cached_property
    def parts(self) -> list[set[str]]:
        return [part_keys(title) or {title_key(title)} for title in self.titles]

    @cached_property
    def years(self) -> set[int]:
        """Every year that a source has given, unless a moderator has settled it."""
        settled = any(c["source"] == Source.MODERATOR and "year" in c for c in self.claims)
        claimed = () if settled else (claim.get("year") for claim in self.claims)
        return set(filter(None, (self.subject.year, *claimed)))

    @property
    def answers(self) -> set[tuple[str, int | None]]:
        """The titles and years that a member has said mean this film."""
        return {(key, year) for claim in self.claims for key, year in claim.get("answers", ())}

    def vouches_for(self, id_field: str) -> bool:
        """Whether more than a member's word stands behind the id."""
        givers = [c["source"] for c in self.claims if c.get(id_field) == self.ids.get(id_field)]
        return self.checked and (not self.claims or any(each != Source.MEMBER for each in givers))


def compare(row: Evidence, film: Evidence) -> Likeness:
    id_field = _surest_id(row, film)
    if id_field is None:
        return _compare_facts(row, film)
    if row.ids[id_field] != film.ids[id_field]:
        if row.keys & film.keys and any(c.get(id_field) == row.ids[id_field] for c in film.claims):
            return Likeness.ANSWER  # A merge or a member's answer has joined the two ids.
        # IMDb sometimes gives a film a new id, and a member's file may hold a wrong one.
        is_twin = id_field != "letterboxd_uri" and _year_gap(row, film) == 0
        agree = _directors_agree(row, film) or _have_same(row, film, "tmdb_id")
        return (
            Likeness.POSSIBLE if is_twin and agree and row.keys & film.keys else Likeness.DIFFERENT
        )
    if film.vouches_for(id_field) or not row.titles or row.loose_keys & film.loose_keys:
        return Likeness.ID
    is_undated = row.checked and not row.years and _directors_agree(row, film) is not False
    return Likeness.ID_AND_YEAR if is_undated or facts_agree(row, film) else Likeness.POSSIBLE


def facts_agree(row: Evidence, film: Evidence) -> bool:
    """Whether the rest of a row bears out its id, or a member's choice of a film for it."""
    directors, gap = _directors_agree(row, film), _year_gap(row, film)
    is_named = bool(row.loose_keys & film.loose_keys)
    if directors is False:
        return False
    if gap is None:
        return bool(directors or is_named or _are_titles_close(row, film))
    return gap <= (YEARS_OF_DOUBT_IF_HELD_BACK if directors or is_named else 1)


def bear_each_other_out(one: Evidence, other: Evidence) -> bool:
    """Whether two that share an id, on a member's word, have more in common than a year."""
    ours, theirs = ({w for t in each.titles for w in loose_words(t)} for each in (one, other))
    return facts_agree(one, other) and bool(
        _directors_agree(one, other)
        or one.loose_keys & other.loose_keys
        or sum(_have_same(one, other, name) for name in ID_FIELDS) > 1
        or any(len(word) > 2 for word in ours & theirs)
        or one.subject.genre_mask & other.subject.genre_mask
        or _are_titles_close(one, other)
    )


def have_same_id(one: Evidence, other: Evidence) -> bool:
    id_field = _surest_id(one, other)
    return id_field is not None and _have_same(one, other, id_field)


def have_different_ids(one: Evidence, other: Evidence) -> bool:
    return _surest_id(one, other) is not None and not have_same_id(one, other)


def typos_allowed(key: str) -> int:
    return 0 if len(key) < 6 else 1 if len(key) < 12 else 2


def _compare_facts(row: Evidence, film: Evidence) -> Likeness:
    if (title_key(row.subject.title), row.subject.year) in film.answers:
        return Likeness.ANSWER
    gap, directors = _year_gap(row, film), _directors_agree(row, film)
    if row.loose_keys & film.loose_keys or row.keys & film.keys:
        return _compare_namesakes(row, film, gap, directors)
    if directors is False or (gap or 0) > 1:
        return Likeness.DIFFERENT
    is_same_work = bool(directors) and gap is not None and _have_same_runtime(row, film)
    if _are_titles_close(row, film):
        if is_same_work and _numbers(row.titles) == _numbers(film.titles):
            return Likeness.DIRECTOR
        is_suspect = gap == 0 or directors or (not row.years and film.subject.fame >= WELL_KNOWN)
        is_suspect = is_suspect or (gap == 1 and not row.ids and _differ_by_typo(row, film))
        return Likeness.POSSIBLE if is_suspect else Likeness.DIFFERENT
    # Perhaps a title in another language.
    return Likeness.POSSIBLE if is_same_work and gap == 0 else Likeness.DIFFERENT


def _compare_namesakes(
    row: Evidence, film: Evidence, gap: int | None, directors: bool | None
) -> Likeness:
    is_well_known = max(row.subject.fame, film.subject.fame) >= WELL_KNOWN
    if gap is not None and gap > YEARS_OF_DOUBT:
        is_held_back = directors or len(row.keys & film.keys) > 1
        if gap > YEARS_OF_DOUBT_IF_HELD_BACK or not is_held_back or directors is False:
            return Likeness.DIFFERENT
        return Likeness.POSSIBLE if _runtimes_differ(row, film) else Likeness.LIKELY
    if directors is False or _runtimes_differ(row, film):
        return Likeness.POSSIBLE
    if directors:
        return Likeness.DIRECTOR_AND_YEAR if gap == 0 else Likeness.DIRECTOR
    shared = [title for title in row.titles if loose_key(title) in film.loose_keys]
    length = max((len(loose_words(title)) for title in shared), default=1)
    # "Parcel" and "The Parcel" may well be two films. Longer titles seldom meet by chance.
    if length == 1 and not row.spellings & film.spellings and not (is_well_known and not gap):
        return Likeness.POSSIBLE
    if gap == 0:
        return Likeness.CHECKED_TITLE_AND_YEAR if film.checked else Likeness.TITLE_AND_YEAR
    if gap is not None:
        is_distinct = length > 1 or is_well_known or len(row.keys & film.keys) > 1
        is_likely = gap == 1 and is_distinct and (row.checked or film.checked)
    elif row.years or film.years:
        undated = film if row.years else row
        if undated.checked:  # MovieLens has no year for some of its newest films.
            is_likely = length > 2
        else:
            is_likely = is_well_known if undated is row else not row.checked
    else:
        is_likely = True
    return Likeness.LIKELY if is_likely else Likeness.POSSIBLE


def _are_titles_close(one: Evidence, other: Evidence) -> bool:
    by_subtitle = (ours < theirs or theirs < ours for ours in one.parts for theirs in other.parts)
    return any(by_subtitle) or _differ_by_typo(one, other)


def _differ_by_typo(one: Evidence, other: Evidence) -> bool:
    """A different number is no typo."""
    return any(
        OSA.distance(loose_key(ours), loose_key(theirs)) <= typos_allowed(loose_key(ours))
        and _numbers([ours]) == _numbers([theirs])
        for ours in one.titles
        for theirs in other.titles
    )


def _numbers(titles: Iterable[str]) -> set[str]:
    return {word for title in titles for word in loose_words(title) if not word.isalpha()}


def _year_gap(one: Evidence, other: Evidence) -> int | None:
    return min((abs(ours - theirs) for ours in one.years for theirs in other.years), default=None)


def _directors_agree(one: Evidence, other: Evidence) -> bool | None:
    """Compares parts of names, whose order and spelling vary: "Wong Kar-wai", "Kar-Wai Wong"."""
    ours, theirs = one.subject.directors, other.subject.directors
    if not (ours and theirs):
        return None
    return any(
        set(words(name)[-1:]) & set(words(" ".join(others)))
        for names, others in permutations((ours, theirs))
        for name in names
    )


def _have_same_runtime(one: Evidence, other: Evidence) -> bool:
    ours, theirs = one.subject.runtime or 0, other.subject.runtime or 0
    return min(ours, theirs) >= SHORTEST_FEATURE and abs(ours - theirs) <= 1


def _runtimes_differ(one: Evidence, other: Evidence) -> bool:
    """As a short film's does from the feature that was made of it."""
    shorter, longer = sorted((one.subject.runtime or 0, other.subject.runtime or 0))
    return 0 < shorter < SHORTEST_FEATURE and longer > shorter + SHORTEST_FEATURE


def _have_same(one: Evidence, other: Evidence, id_field: str) -> bool:
    return id_field in one.ids and one.ids[id_field] == other.ids.get(id_field)


def _surest_id(one: Evidence, other: Evidence) -> str | None:
    """The surest kind of id that both have."""
    for name, ours in one.ids.items():
        # Letterboxd has short and long addresses, and one kind says nothing about the other.
        if name in other.ids and ("boxd.it/" in str(ours)) == ("boxd.it/" in str(other.ids[name])):
            return name
    return None
