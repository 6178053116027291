import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from movies.catalogue.search import search_films
from movies.models import Film, Review
from recommend.trusted import recommended_rating
from tests import cast

HUGE = 10**18 - 1

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ratings.txt").write_text(f"0 7 4\n{HUGE} 7 2\n")
    (tmp_path / "trust.txt").write_text(f"5 0 9\n5 {HUGE} 3\n")
    (tmp_path / "reviews.txt").write_text("9 0 It's 100% %s fine\n")
    return tmp_path


def test_fills_an_empty_site(folder, jaws, capsys):
    assert search_films("jaws") == [jaws]
    call_command("load_dataset", folder, "--password", "secret", "--public")
    assert "4 members, 2 films, 2 ratings, 2 friendships and 1 reviews" in capsys.readouterr().out
    members = Member.objects.filter(is_public=True).order_by("pk").values_list("pk", "username")
    assert list(members) == [(1, "u0"), (2, "u5"), (3, "u9"), (4, f"u{HUGE}")]
    assert dict(Film.objects.values_list("pk", "title")) == {0: "Film 0", 7: "Film 7"}
    assert search_films("film 7")[0].pk == 7
    assert Review.objects.get(member=3, film=0).text == "It's 100% %s fine"
    viewer = Member.objects.get(username="u5")
    assert viewer.check_password("secret")
    assert recommended_rating(viewer, Film.objects.get(pk=7)).half_stars == 7
    assert cast.member("new").pk > 4
    assert cast.film("New").pk > 7


@pytest.mark.parametrize("film", [0, HUGE])
def test_by_default_profiles_are_closed_and_nobody_can_sign_in(folder, film):
    (folder / "ratings.txt").write_text("".join(f"{member} {film} 4\n" for member in range(20)))
    call_command("load_dataset", folder)
    assert not any(m.is_public or m.has_usable_password() for m in Member.objects.all())
    assert Film.objects.get(pk=film).average == 4


def test_refuses_a_site_with_members(folder, alice, jaws):
    with pytest.raises(CommandError, match="has members"):
        call_command("load_dataset", folder)
    assert list(Film.objects.all()) == [jaws]


def test_a_bad_line_is_named_and_nothing_is_loaded(folder, jaws):
    (folder / "trust.txt").write_text("1 2 3\n1 3 11\n")
    with pytest.raises(CommandError, match=r"trust\.txt, line 2: trust must be"):
        call_command("load_dataset", folder)
    assert not Member.objects.exists()
    assert list(Film.objects.all()) == [jaws]


def test_refuses_an_empty_password_and_empty_files(folder):
    with pytest.raises(CommandError, match="password is empty"):
        call_command("load_dataset", folder, "--password", "")
    for file in folder.iterdir():
        file.write_text("\n")
    with pytest.raises(CommandError, match="has no ratings"):
        call_command("load_dataset", folder)
