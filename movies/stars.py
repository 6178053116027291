"""Stars are stored as whole half-stars, and shown and typed as 0.5 to 4."""

HALF_STARS = range(1, 9)


def as_stars(half_stars: int) -> str:
    return f"{half_stars / 2:g}"


def in_words(half_stars: int) -> str:
    return f"{as_stars(half_stars)} star{'' if half_stars == 2 else 's'}"
