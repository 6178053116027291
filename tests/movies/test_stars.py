import pytest
from django.utils import translation

from movies.stars import in_words


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["0.5 stars", "1 star", "1.5 stars", "2 stars", "2.5 stars"]),
        ("de", ["0,5 Sterne", "1 Stern", "1,5 Sterne", "2 Sterne", "2,5 Sterne"]),
        ("fr", ["0,5 étoile", "1 étoile", "1,5 étoile", "2 étoiles", "2,5 étoiles"]),
    ],
)
def test_stars_take_each_languages_plural(language, words):
    with translation.override(language):
        assert [in_words(half_stars) for half_stars in range(1, 6)] == words
