import pytest

from movies.titles import parse_movielens_title, title_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amélie", "AMELIE"),
        ("The Godfather", "Godfather, The"),
        ("The Godfather", "godfather"),
        ("L'Avventura", "Avventura, L'"),
        ("Thelma & Louise", "Thelma and Louise"),
        ("Star Wars: Episode\xa0IV – A New Hope", "Star Wars - Episode IV: A New Hope"),
        ("Schindler’s List", "Schindlers List"),
        ("WALL·E", "Wall-E"),
        ("8½", "8 1/2"),
        ("Popiół i diament", "Popiol i diament"),
        ("Солярис", "СОЛЯРИС"),
    ],
)
def test_spellings_of_one_title_share_a_key(one, other):
    assert title_key(one) == title_key(other) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alien", "Aliens"),
        ("Die Hard", "Hard"),
        ("七人の侍", "東京物語"),
        ("ハス", "バス"),
        ("काला", "कल"),
        ("$", "+"),
        ("The", "A"),
    ],
)
def test_different_titles_do_not(one, other):
    assert title_key(one) != title_key(other)


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        ("Third Man, The (1949)", ("The Third Man", (), 1949)),
        ("Quiet Bay, The (Baie calme, La) (1994) ", ("The Quiet Bay", ("La Baie calme",), 1994)),
        ("Harbour (a.k.a. Port) (Hamn) (1977)", ("Harbour", ("Port", "Hamn"), 1977)),
        ("(300) Nights of Winter (2009)", ("(300) Nights of Winter", (), 2009)),
        ("You Are (Not) Here (2007)", ("You Are (Not) Here", (), 2007)),
        ("Harbour (1957) (Port)", ("Harbour", ("Port",), 1957)),
        ("Harbour (2006–2007)", ("Harbour", (), 2006)),
        ("Bird: Or (The Virtue) (2014)", ("Bird: Or (The Virtue)", (), 2014)),
        ("Crow, The: Wicked Prayer (2005)", ("The Crow: Wicked Prayer", (), 2005)),
        ("Harbour 2049", ("Harbour 2049", (), None)),
        ("Paris, Texas (1984)", ("Paris, Texas", (), 1984)),
    ],
)
def test_movielens_titles(text, parsed):
    assert parse_movielens_title(text) == parsed
