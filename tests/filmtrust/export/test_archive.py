import csv
import io
import zipfile
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Member
from common.text import without_control_characters
from filmtrust.export.archive import export_bytes as export
from filmtrust.moderation.removals import remove_post
from movies.catalogue.descriptions import FilmDescription
from movies.conversation import add_comment, like_review
from movies.imports.reading import limits
from movies.models import Film, ListItem, Mark, Rating
from movies.privacy import set_only_me, switch_on_if_unshared
from movies.ratings import save_ratings
from movies.reviews import write_review
from social.friendships import set_trust
from social.models import Block
from tests import cast
from tests.movies.imports.samples import LETTERBOXD, counts, imported, zipped

FIXTURES = Path(__file__).parents[2] / "fixtures"


def unzip(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}


def table(content, name):
    return list(csv.DictReader(io.StringIO(unzip(content)[name], newline="")))


def history(content):
    return {name: text for name, text in unzip(content).items() if not name.startswith("account/")}


awkward = st.sampled_from([*"=+-@'\"\\,; \n\t*é朗🎬", "\n\n", "<b>", "&amp;", "n/a", " (1999)"])
prose = st.lists(awkward | st.characters(exclude_characters="\r"), max_size=8).map(
    lambda parts: without_control_characters("".join(parts)).strip()
)
line = st.lists(awkward, min_size=1, max_size=4).map(lambda p: " ".join("".join(p).split()) or "x")
entry = {
    "only_me": st.booleans(),
    "posted_at": st.datetimes(datetime(2000, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
}
score = st.sampled_from([(None, None), (0, 100), (3.5, 5), (7.25, 10)]).map(
    lambda pair: dict(zip(("original_score", "original_scale"), pair, strict=True))
)


def invent_history(draw, member):
    def fields(**more):
        return draw(st.fixed_dictionaries(entry | more))

    lists = [
        member.filmlists.create(**fields(title=line, description=prose))
        for _ in range(draw(st.integers(0, 2)))
    ]
    for number in range(draw(st.integers(1, 3))):
        title = draw(st.sampled_from(["Harbour", f"{draw(line)} {number}"]))
        year = draw(st.sampled_from([None, 2015, 2016]))
        facts = FilmDescription(
            title, year, directors=(f"Name{number}, Jr{number}",), genre_mask=1 << 17 | 1 << 10
        )
        film = Film.objects.create(**facts.as_fields())
        rating = Rating(film=film, **fields(half_stars=st.integers(1, 8)), **draw(score))
        save_ratings(member, [rating])
        viewings = [None]
        for _ in range(draw(st.integers(0, 2))):
            day = st.none() | st.dates(date(2020, 1, 1), date(2020, 1, 2))
            seen = fields(watched_on=day, rewatch=st.booleans(), half_stars=st.none() | st.just(3))
            viewings.append(member.viewings.create(film=film, **seen))
            for name in draw(st.sets(line.filter(lambda tag: "," not in tag), max_size=2)):
                viewings[-1].tags.create(name=name)
        for _ in range(draw(st.integers(0, 2))):
            review = fields(text=prose.filter(bool), spoiler=st.booleans())
            member.reviews.create(
                film=film, viewing=viewings[draw(st.integers(0, len(viewings) - 1))], **review
            )
        for kind in draw(st.sets(st.sampled_from(Mark.Kind.values))):
            member.marks.create(film=film, kind=kind, **fields())
        for film_list in lists:
            position = draw(st.integers(1, 9))
            ListItem.objects.create(
                film_list=film_list, film=film, position=position, note=draw(prose)
            )
        if draw(st.booleans()):
            set_only_me(member, film, only_me=True)
        switch_on_if_unshared(member, [film.pk])


@pytest.mark.django_db
@settings(max_examples=20)
@given(data=st.data())
def test_export_import_into_a_new_site_and_export_again_gives_the_same(data):
    with transaction.atomic():
        alice = Member.objects.create(username="alice")
        invent_history(data.draw, alice)
        first = export(alice)
        transaction.set_rollback(True)
    with transaction.atomic():
        bob = Member.objects.create(username="bob", time_zone="Pacific/Auckland")
        imported(bob, first)
        second = export(bob)
        transaction.set_rollback(True)
    assert history(second) == history(first)


def test_formulas_stay_text_and_reviews_come_back_unchanged(alice, bob):
    text = '=HYPERLINK("x")\n\n- One\n\n\n<b>Two</b>'
    film = cast.film("@Home", 2001)
    write_review(alice, film, text, spoiler=True)
    content = export(alice)
    (row,) = table(content, "reviews.csv")
    assert (row["Title"], row["Review"]) == ("'@Home", f"'{text}")
    imported(bob, content)
    assert bob.reviews.values_list("film", "text", "spoiler").get() == (film.pk, text, True)


def test_people_are_exported_but_never_applied(alice, bob, chuck, admin, jaws):
    set_trust(alice, bob, 9)
    set_trust(bob, alice, 2)
    cast.rate(alice, jaws, 3.5)
    for author in (bob, chuck):
        review = write_review(author, jaws, "Teeth")
        like_review(alice, review.pk)
        add_comment(alice, review.pk, "Yes")
    Block.objects.create(member=chuck, blocked=alice)
    content = export(Member.objects.get(pk=alice.pk))
    assert [(row["Member"], row["Trust"]) for row in table(content, "account/friends.csv")] == [
        ("bob", "9")
    ]
    assert [row["Reviewer"] for row in table(content, "account/comments.csv")] == ["bob", ""]
    assert "chuck" not in str(unzip(content))
    (rating,) = table(content, "ratings.csv")
    assert (rating["Title"], rating["Year"], rating["Stars"]) == ("Jaws", "1975", "3.5")

    assert imported(admin, content).rows.count() == 1
    assert not admin.friendships.exists()


def test_removed_words_are_in_their_authors_export_without_the_moderator(alice, bob, admin, jaws):
    remove_post(admin, write_review(alice, jaws, "=Rude"), "Be kind")
    (row,) = table(export(alice), "account/removed.csv")
    assert row | {"Date": ""} == {
        "Date": "",
        "Film": str(jaws),
        "Text": "'=Rude",
        "Note": "Be kind",
    }
    assert table(export(bob), "account/removed.csv") == []
    assert table(export(admin), "account/removed.csv") == []


def test_letterboxds_files_have_the_original_scores_and_keep_only_me_apart(alice, bob, jaws):
    imported(alice, LETTERBOXD)
    write_review(alice, jaws, "Secret", only_me=True)
    write_review(alice, jaws, 'Say "boat"\\')
    files = unzip(export(alice))
    assert files["letterboxd/rated-1.csv"].endswith(",Jaws,1975,Steven Spielberg,4.5\n")
    assert "Secret" in files["letterboxd/only-me/diary-1.csv"]
    assert r"Say \"boat\"" in files["letterboxd/diary-1.csv"]

    imported(bob, files["letterboxd/diary-1.csv"])
    texts = {"Teeth.\n\n*Big* ones.", "Sweet.", 'Say "boat"\\'}
    assert set(bob.reviews.values_list("text", flat=True)) == texts
    assert sorted(bob.viewings.values_list("original_score", flat=True)) == [3, 4]


def test_letterboxds_files_stay_under_its_limit(alice, jaws):
    for number in range(60):
        alice.reviews.create(film=jaws, text=f"{number} {'é' * 10_000}")
    diaries = [text for name, text in unzip(export(alice)).items() if "diary" in name]
    assert [len(text.encode()) <= 1_000_000 for text in diaries] == [True, True]
    assert sum(text.count("Jaws") for text in diaries) == 60


@pytest.mark.parametrize(("version", "hidden"), [(1, set()), (2, {"Solaris"})])
def test_a_released_export_opens_whole(alice, version, hidden):
    job = imported(alice, (FIXTURES / f"export-{version}.zip").read_bytes())
    assert set(job.rows.values_list("outcome", flat=True)) == {"imported"}
    assert counts() == {
        "Rating": 1,
        "Viewing": 2,
        "Tag": 2,
        "Review": 3,
        "Mark": 5,
        "FilmList": 1,
        "ListItem": 2,
    }
    assert alice.reviews.get(only_me=True, spoiler=True).text == "=The shark\n\ndies."
    assert alice.ratings.values_list("half_stars", "original_score").get() == (7, 4.5)
    assert {mark.film.title for mark in alice.marks.filter(only_me=True)} == hidden


def test_an_export_may_be_larger_than_any_other_upload(alice, bob, jaws, monkeypatch):
    for number in range(30):
        alice.reviews.create(film=jaws, text=f"{number} {'word ' * 1_000}.")
    monkeypatch.setattr(limits, "USUAL", limits.Limits(1_000, 1_000, 1_000, rows=10, lines=10))
    imported(bob, export(alice))
    assert bob.reviews.count() == 30


def test_only_the_history_in_an_export_counts_towards_its_limits(alice, bob, jaws, monkeypatch):
    cast.rate(alice, jaws, 3)
    content = zipped(unzip(export(alice)) | {"account/comments.csv": "x" * 100_000})
    monkeypatch.setattr(limits, "OWN_EXPORT", limits.Limits(unpacked_bytes=10_000))
    assert imported(bob, content).rows.get().outcome == "imported"
