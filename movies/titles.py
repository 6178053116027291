"""Film titles as people and catalogues spell them, reduced to forms that can be compared."""

import re
import unicodedata
from typing import NamedTuple

ENGLISH_ARTICLES = ("the", "a", "an")

# Catalogues file "La Strada" as "Strada, La". "I", "O" and "As" are left alone: at the end of a
# title they are as likely to be English words.
_FILED_ARTICLE = re.compile(
    r"(.+), (The|An?|L[aeo]|L[aeo]s|L'|El|Il|Gli|Un[ae]?|De[rnt]?|Die|Das|Eine?|En|Ett|Het|Os)"
)
_SUBTITLE_MARK = re.compile(r": | [-–—] | \(")
_YEAR = re.compile(r"\((\d{4})(?:[-–]\d{0,4})?\)+")
_LAST_BRACKET = re.compile(r"(.*\S)\s+\(((?:[^()]|\([^()]*\))+)\)")

# Letters that Unicode does not treat as a plain letter with an accent.
_PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_APOSTROPHES = "'’‘`ʻʼ"


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # Only the accents of European alphabets go: in Japanese or Hindi a mark changes the word.
        if character in _APOSTROPHES or 0x300 <= code <= 0x36F:
            folded = ""
        elif character == "&":
            folded = " and "
        elif unicodedata.category(character)[0] in "LMN":
            folded = _PLAIN_LETTERS.get(character, character)
        else:
            folded = " "
        self[code] = folded
        return folded


_FOLDING = _Folding()


def words(text: str) -> list[str]:
    """The words of a title or a name, without case, accents or punctuation."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_FOLDING).split()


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
