"""Text reduced to a form that every database compares in the same way."""

import unicodedata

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
