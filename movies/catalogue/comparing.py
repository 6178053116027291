"""Signs that two films, or descriptions of films, are the same or different."""

from common.folding import words
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.models import Film
from movies.titles import part_keys, title_key


def title_keys(film: Film | FilmDescription) -> set[str]:
    titles = (film.title, film.original_title, *film.other_titles)
    return {title_key(title) for title in titles if title}


def title_parts(film: Film | FilmDescription) -> set[str]:
    return part_keys(film.title) or {title_key(film.title)}


def differ_by_subtitle(description: FilmDescription, film: Film) -> bool:
    """As "Star Wars" does from "Star Wars: Episode IV", in the same year."""
    if not description.year or description.year != film.year:
        return False
    ours, theirs = title_parts(description), title_parts(film)
    return ours < theirs or theirs < ours


def have_same_id(one: FilmDescription, other: Film | FilmDescription) -> bool:
    return _ids_agree(one, other) is True


def have_different_ids(one: FilmDescription, other: Film | FilmDescription) -> bool:
    return _ids_agree(one, other) is False


def have_different_directors(description: FilmDescription, film: Film) -> bool:
    """Compares parts of names, whose order and spelling vary: "Wong Kar-wai", "Kar-Wai Wong"."""
    if not (description.directors and film.directors):
        return False
    ours, theirs = (set(words(" ".join(each.directors))) for each in (description, film))
    surnames = {
        part for name in (*description.directors, *film.directors) for part in words(name)[-1:]
    }
    return not ours & theirs & surnames


def _ids_agree(one: FilmDescription, other: Film | FilmDescription) -> bool | None:
    """The verdict of the surest kind of id that both have, if there is one."""
    for field in ID_FIELDS:
        ours, theirs = getattr(one, field), getattr(other, field)
        # Letterboxd has short and long addresses, and one kind says nothing about the other.
        if ours and theirs and ("boxd.it/" in str(ours)) == ("boxd.it/" in str(theirs)):
            return bool(ours == theirs)
    return None
