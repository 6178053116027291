"""A film's poster: TMDB's, or else one that `static/css/posters.css` draws."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from movies.catalogue.source_settings import shows_tmdb
from movies.models import Film


class Design(NamedTuple):
    """Each is the number of a class in the style sheet."""

    palette: int
    motif: int
    variant: int  # The motif's size, place and angle.
    lettering: int


CHOICES = Design(palette=24, motif=24, variant=6, lettering=4)


def design_of(title: str, year: int | None) -> Design:
    """The same on every site and in every language, so that members know a film by it."""
    name = f"{title} ({year})" if year else title
    digest = blake2b(name.encode(), digest_size=16).digest()
    numbers = (int.from_bytes(digest[start : start + 4]) for start in range(0, len(digest), 4))
    return Design(*(number % count for number, count in zip(numbers, CHOICES, strict=True)))


def poster(film: Film) -> SafeString:
    """It repeats text that is beside it, so screen readers skip it."""
    if film.poster_path and shows_tmdb():
        markup = (
            '<img class="poster" src="https://image.tmdb.org/t/p/w342{}" alt="" loading="lazy">'
        )
        return format_html(markup, film.poster_path)
    credit = film.directors[0] if film.directors else str(film.year or "")
    return _drawn_poster(film.title, film.year, film.local_title, credit)


@lru_cache(maxsize=4096)
def _drawn_poster(title: str, year: int | None, local_title: str, credit: str) -> SafeString:
    return format_html(
        '<span class="poster {}" aria-hidden="true">'
        '<span class="poster-title">{}</span><span class="poster-credit">{}</span></span>',
        "p{} m{} v{} l{} t{}".format(*design_of(title, year), _type_size(local_title)),
        local_title,
        credit,
    )


def _type_size(title: str) -> int:
    """From 1, the largest, to 5: the first at which neither a word nor the whole overflows."""
    longest_word = max(map(len, title.split()), default=0)
    limits = ((6, 12), (8, 20), (11, 32), (14, 52))
    return 1 + sum(longest_word > word or len(title) > whole for word, whole in limits)
