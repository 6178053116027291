"""The value of one cell. Each reader returns what the cell plainly says or raises `BadRowError`."""

import re
import unicodedata

from movies.imports.reading.history import BadRowError
from movies.imports.reasons import Reason

BLANKS = {
    *("", "-", "–", "—", "?", "????", "n/a", "na", "#n/a", "nan", "null", "none", "unknown"),
    *("\\n", "tba", "tbd", "unrated", "not rated"),
}
YES = {"yes", "y", "true", "1", "1.0", "x", "✓", "ja", "oui", "sí", "wahr", "vrai", "verdadero"}
NO = {"no", "n", "false", "0", "0.0", "nein", "non", "falsch", "faux", "falso"}
CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
NUMBER = re.compile(r"\+?(\d{1,12}([.,]\d*)?|[.,]\d+)(e[+-]?\d\d?)?", re.ASCII)
GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.']\d{3}){1,3}", re.ASCII)
HALF = re.compile(r" ?(?:½|(?<![\d.,])1/2(?!\d))")
RUNTIME = re.compile(
    r"(?:(\d\d?) ?(?:h[a-z]*|:) ?)?(\d{1,4})?(?:\.0|:00)? ?(?:m[a-z]*\.?)?", re.ASCII
)
FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r])")


def defuse(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula. `restore` is the exact inverse."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def restore(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def plain(cell: str) -> str:
    return CONTROL.sub("", cell).strip()


def one_line(cell: str) -> str:
    return cell and " ".join(unicodedata.normalize("NFC", CONTROL.sub("", cell)).split())


def keyword(cell: str) -> str:
    """The cell without differences of case, width or spacing. Empty if it says "nothing"."""
    word = cell and one_line(unicodedata.normalize("NFKC", cell)).casefold()
    return "" if word in BLANKS else word


def shortened(cell: str) -> str:
    text = one_line(cell)
    return f"{text[:40]}…" if len(text) > 40 else text


def names(cell: str, separator: str = ",") -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, cell.split(separator))))) if cell else ()


def yes_or_no(cell: str) -> bool | None:
    word = keyword(cell).rstrip(".")
    return word in YES if word in YES or word in NO else None


def flag(cell: str) -> bool:
    answer = yes_or_no(cell)
    if answer is None and keyword(cell):
        raise BadRowError(Reason.NOT_YES_OR_NO.about(cell=shortened(cell)))
    return bool(answer)


def _number(word: str) -> float | None:
    return float(word.replace(",", ".")) if NUMBER.fullmatch(word) else None


def whole(cell: str, allowed: range, otherwise: Reason) -> int | None:
    if not (word := keyword(cell)):
        return None
    if GROUPED.fullmatch(word):
        word = re.sub(r"\D", "", word)
    value = _number(word)
    if value == 0:
        return None
    if value is None or not value.is_integer() or int(value) not in allowed:
        raise BadRowError(otherwise.about(cell=shortened(cell)))
    return int(value)


def imdb_id(cell: str) -> str:
    """From an id or an address. A spreadsheet drops the leading zeros of a bare number."""
    found = cell and re.search(r"\btt(\d{1,10})\b", keyword(cell), re.ASCII)
    number = whole(found[1] if found else cell, range(1, 10**9), Reason.NOT_AN_IMDB_ID)
    return f"tt{number:07}" if number else ""


def minutes(cell: str) -> int | None:
    """A runtime such as 124, "124 min", "2h 4m" or 2:04. It is never worth losing the row for."""
    found = cell and RUNTIME.fullmatch(keyword(cell))
    return (60 * int(found[1] or 0) + int(found[2] or 0) or None) if found else None


def score(cell: str) -> tuple[float | None, int | None]:
    """The score and, if the cell states it as in 8/10 or 80%, its scale."""
    if not cell:
        return None, None
    marked = HALF.sub("½", cell.strip().replace("\ufe0f", ""))
    if drawn := re.fullmatch(r"(?=[^☆])([★⭐*]*)(½?)☆*", marked):
        return len(drawn[1]) + len(drawn[2]) / 2, None
    word = keyword(marked.replace("½", ".5"))
    if not word:
        return None, None
    word = re.sub(r" ?(stars?|[★⭐*])(?= |$)", "", word).replace("out of", "/")
    text, slash, out_of = word.replace("%", "/100").partition("/")
    value, scale = _number(text.strip()), _number(out_of.strip())
    if value is None or (slash and scale not in range(2, 101)):
        raise BadRowError(Reason.NOT_A_RATING.about(cell=shortened(cell)))
    return value, int(scale) if scale else None
