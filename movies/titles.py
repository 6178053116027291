"""Film titles as people and catalogues spell them, reduced to forms that can be compared."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from common.folding import words

ENGLISH_ARTICLES = ("the", "a", "an")

# Catalogues file "La Strada" as "Strada, La". "I", "O" and "As" are left alone: at the end of a
# title they are as likely to be English words.
_FILED_ARTICLE = re.compile(
    r"(.+), (The|An?|L[aeo]|L[aeo]s|L'|El|Il|Gli|Un[ae]?|De[rnt]?|Die|Das|Eine?|En|Ett|Het|Os)"
    r"(: .+)?"
)
_SUBTITLE_MARK = re.compile(r": | [-–—] | or,? \(| \(")
_YEAR = re.compile(r"\((\d{4})(?:[-–]\d{0,4})?\)+")
_LAST_BRACKET = re.compile(r"(.*\S)\s+\(((?:[^()]|\([^()]*\))+)\)")
# What is left of "Birdman: Or (The Unexpected Virtue of Ignorance)" is no title.
_UNFINISHED = re.compile(r"(?:\w[:,]? (?:[Oo]r|and|&)|[:,])$")

NUMBERS = {
    word: str(number)
    for spellings in (
        "one two three four five six seven eight nine ten eleven twelve thirteen",
        "i ii iii iv v vi vii viii ix x xi xii xiii",
    )
    for number, word in enumerate(spellings.split(), 1)
} | {
    word: str(10 * tens)
    for tens, word in enumerate(
        ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
    )
}
BEFORE_NUMBERS = {"part", "pt", "vol", "volume", "episode", "chapter", "no"}
BEFORE_NUMBERS |= {"teil", "parte", "partie"}
SPELLINGS = {
    "the": "",
    "and": "",
    "colour": "color",
    "colours": "colors",
    "versus": "vs",
    "doctor": "dr",
    "mister": "mr",
}
_LOOSE_WORDS = NUMBERS.keys() | BEFORE_NUMBERS | SPELLINGS.keys()


def title_words(title: str) -> list[str]:
    """The words of a title, less a leading English article. A title of signs alone keeps them."""
    found = words(article_first(title)) or title.split()
    return found[1:] if len(found) > 1 and found[0] in ENGLISH_ARTICLES else found


def title_key(title: str) -> str:
    """What two spellings of one title share: "Spider-Man" and "spiderman" have the same key."""
    return "".join(title_words(title))


def loose_words(title: str) -> list[str]:
    """As `title_words`, but "Vol. II", "Part Two" and "2" are alike, and small words are gone."""
    found = title_words(title)
    if len(found) == 1 or _LOOSE_WORDS.isdisjoint(found):
        return found
    plain = [NUMBERS.get(word) or SPELLINGS.get(word, word) for word in found]
    return [
        word
        for word, following in zip(plain, [*plain[1:], ""], strict=True)
        if word and not (word in BEFORE_NUMBERS and following.isdigit())
    ] or found


def loose_key(title: str) -> str:
    return "".join(loose_words(title))


def matching_terms(titles: Iterable[str], year: int | None) -> set[str]:
    """What the matcher finds a film by, besides the keys of its titles."""
    terms: set[str] = set()
    for title in filter(None, titles):
        terms.update(f"{year} {part}" for part in part_keys(title))
        if (loose := loose_key(title)) != title_key(title):
            terms.add(loose)
    return terms


def part_keys(title: str) -> set[str]:
    """The keys of a title's parts, or none if it has no subtitle."""
    parts = _SUBTITLE_MARK.split(title)
    return {title_key(part) for part in parts} if len(parts) > 1 else set()


def article_first(title: str) -> str:
    """Turn "Godfather, The" into "The Godfather"."""
    filed = _FILED_ARTICLE.fullmatch(title.strip()) if "," in title else None
    if not filed:
        return title
    rest, article, subtitle = filed.groups("")
    return (article + rest if article.endswith("'") else f"{article} {rest}") + subtitle


class ParsedTitle(NamedTuple):
    title: str
    other_titles: tuple[str, ...]
    year: int | None


def parse_movielens_title(text: str) -> ParsedTitle:
    """Take apart a title such as "Postman, The (Postino, Il) (1994)"."""
    year = None
    if years := list(_YEAR.finditer(text)):
        last = years[-1]
        year = int(last[1])
        text = text[: last.start()] + text[last.end() :]
    title = " ".join(text.split())
    others: list[str] = []
    while (bracketed := _LAST_BRACKET.fullmatch(title)) and not _UNFINISHED.search(bracketed[1]):
        title = bracketed[1]
        others.insert(0, article_first(bracketed[2].removeprefix("a.k.a.").strip()))
    return ParsedTitle(article_first(title), tuple(others), year)
