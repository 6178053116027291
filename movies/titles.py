"""Film titles as people and catalogues spell them, reduced to forms that can be compared."""

import re
from typing import NamedTuple

from common.folding import words

ENGLISH_ARTICLES = ("the", "a", "an")

# Catalogues file "La Strada" as "Strada, La". "I", "O" and "As" are left alone: at the end of a
# title they are as likely to be English words.
_FILED_ARTICLE = re.compile(
    r"(.+), (The|An?|L[aeo]|L[aeo]s|L'|El|Il|Gli|Un[ae]?|De[rnt]?|Die|Das|Eine?|En|Ett|Het|Os)"
)
_SUBTITLE_MARK = re.compile(r": | [-–—] | \(")
_YEAR = re.compile(r"\((\d{4})(?:[-–]\d{0,4})?\)+")
_LAST_BRACKET = re.compile(r"(.*\S)\s+\(((?:[^()]|\([^()]*\))+)\)")


def title_words(title: str) -> list[str]:
    """The words of a title, less a leading English article. A title of signs alone keeps them."""
    found = words(article_first(title)) or title.split()
    return found[1:] if len(found) > 1 and found[0] in ENGLISH_ARTICLES else found


def title_key(title: str) -> str:
    """What two spellings of one title share: "Spider-Man" and "spiderman" have the same key."""
    return "".join(title_words(title))


def part_keys(title: str) -> set[str]:
    """The keys of a title's parts, or none if it has no subtitle."""
    parts = _SUBTITLE_MARK.split(title)
    return {title_key(part) for part in parts} if len(parts) > 1 else set()


def article_first(title: str) -> str:
    """Turn "Godfather, The" into "The Godfather"."""
    filed = _FILED_ARTICLE.fullmatch(title.strip()) if "," in title else None
    if not filed:
        return title
    rest, article = filed.groups()
    return article + rest if article.endswith("'") else f"{article} {rest}"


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
    while bracketed := _LAST_BRACKET.fullmatch(title):
        title = bracketed[1]
        others.insert(0, article_first(bracketed[2].removeprefix("a.k.a.").strip()))
    return ParsedTitle(article_first(title), tuple(others), year)
