import re
from collections import Counter

from django.conf import settings

from movies.catalogue.starter import starter_films
from movies.posters import CHOICES, design_of


def test_the_style_sheet_draws_every_choice():
    sheet = (settings.ASSETS_DIR / "static/css/posters.css").read_text()
    for letter, count in zip("pmv", CHOICES[:3], strict=True):
        assert re.findall(rf"^\.{letter}(\d+) ", sheet, re.M) == list(map(str, range(count)))


def test_posters_on_one_page_seldom_look_alike():
    designs = [design_of(film.title, film.year) for film in starter_films()]
    pages = [designs[start : start + 12] for start in range(0, len(designs), 12)]

    def repeats(part):
        return sum(len(page) - len(Counter(map(part, page))) for page in pages) / len(designs)

    assert repeats(lambda design: design) < 0.002
    assert repeats(lambda design: (design.motif, design.palette)) < 0.02
    assert repeats(lambda design: (design.motif, design.variant)) < 0.06
