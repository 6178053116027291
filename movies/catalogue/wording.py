"""The different ways of typing one title: "Rocky II" and "rocky two", "Dr." and "doctor"."""

from movies.titles import BEFORE_NUMBERS, ENGLISH_ARTICLES, NUMBERS, SPELLINGS

# A query need not have these words, and a title need not have them either.
MINOR_WORDS = frozenset({"the", "a", "an", "and", "of", "v", "vs", "versus", "film", "movie"})

_PART_WORDS = BEFORE_NUMBERS - {"no"}
_TEENS = ["fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_ORDINALS = ["fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"]
_ORDINALS += ["twelfth", "thirteenth"]
# A search can afford to be looser than the matcher. "I" is left out, as it is mostly a word.
_STANDARD = (
    {word: short for word, short in (NUMBERS | SPELLINGS).items() if short and word != "i"}
    | {word: str(number) for number, word in enumerate(_TEENS, 14)}
    | {word: f"{number}th" for number, word in enumerate(_ORDINALS, 4)}
    | {"first": "1st", "second": "2nd", "third": "3rd", "saint": "st"}
)
_ROMAN = {word for word in NUMBERS if not word.strip("ivx")}
_TENS = {word for word, number in NUMBERS.items() if int(number) >= 20}
_UNITS = {word for word, number in NUMBERS.items() if int(number) < 10} - _ROMAN


def has_article(title: str) -> bool:
    return title.partition(" ")[0].lower() in ENGLISH_ARTICLES


def wordings(typed: list[str]) -> list[list[str]]:
    """The words as they are, and then in their standard form if that differs."""
    if _STANDARD.keys().isdisjoint(typed) and _PART_WORDS.isdisjoint(typed):
        return [typed]
    standard: list[str] = []
    for before, word in zip(["", *typed], typed, strict=False):
        short = _STANDARD.get(word, word)
        if before in _PART_WORDS and (short.isdigit() or word == "i"):
            standard[-1] = "1" if word == "i" else short
        elif before in _TENS and word in _UNITS:
            standard[-1] = standard[-1][0] + short
        else:
            standard.append(short if before or word not in _ROMAN else word)
    return [typed] if standard == typed else [typed, standard]
