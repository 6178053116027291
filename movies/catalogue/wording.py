"""The different ways of typing one title: "Rocky II" and "rocky two", "Dr." and "doctor"."""

from movies.titles import ENGLISH_ARTICLES

# A query need not have these words, and a title need not have them either.
MINOR_WORDS = frozenset({"the", "a", "an", "and", "of", "v", "vs", "versus", "film", "movie"})

_PART_WORDS = {"part", "pt", "vol", "volume", "chapter", "episode"}
_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"]
_TEENS += ["eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ROMAN = ["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii"]
_ORDINALS = ["fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"]
_ORDINALS += ["twelfth", "thirteenth"]
_STANDARD = (
    {word: str(number) for number, word in enumerate(_UNITS + _TEENS, 1)}
    | {word: f"{number}0" for number, word in enumerate(_TENS, 2)}
    | {word: str(number) for number, word in enumerate(_ROMAN, 2)}
    | {word: f"{number}th" for number, word in enumerate(_ORDINALS, 4)}
    | {"first": "1st", "second": "2nd", "third": "3rd"}
    | {"doctor": "dr", "mister": "mr", "saint": "st", "versus": "vs"}
)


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
