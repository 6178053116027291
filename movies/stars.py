"""Stars are stored as whole half-stars, and shown and typed as 0.5 to 4."""

from django.utils.translation import ngettext, npgettext

from common.languages import cached_per_language, number

HALF_STARS = range(1, 9)


def as_stars(half_stars: int) -> str:
    """For forms' values, `data-` attributes and files: the same in every language."""
    return f"{half_stars / 2:g}"


@cached_per_language
def star_number(half_stars: int) -> str:
    return number(half_stars / 2, -1)


@cached_per_language
def in_words(half_stars: int) -> str:
    whole, half = divmod(half_stars, 2)
    if half:
        # Translators: The whole part chooses the form, as French needs: 1,5 étoile, 2,5 étoiles.
        words = npgettext("a number with a half", "%(stars)s stars", "%(stars)s stars", whole)
    else:
        words = ngettext("%(stars)s star", "%(stars)s stars", whole)
    return words % {"stars": star_number(half_stars)}
