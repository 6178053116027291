import re
from datetime import date
from functools import partial
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.agenda import waiting_for
from clubs.membership import join_club, start_club
from clubs.models import SheetScore
from clubs.nights.planning import edit_night
from clubs.record.table import club_rows
from clubs.sheets.accepting import accept_column, disown_column
from movies.diary import delete_viewing
from movies.models import Film, Viewing
from movies.privacy import set_only_me
from tests import cast
from tests.clubs.helpers import news, refusal
from tests.movies.imports.samples import undone

SHEET = """\
Date watched,Film,Year,Picked by,Alice,Bob,Dora,Average
2024-03-14,The Harbour Bell,2011,Dora,8,7,9,8
2024-03-21,Jaws,1975,Bob,6,10,-,8
,Some day,,,,,,
"""


def upload(member, club, text):
    client, page = cast.signed_in(member), f"/clubs/{club.pk}/sheet/"
    file = SimpleUploadedFile("club.csv", text if isinstance(text, bytes) else text.encode())
    return client, client.post(page, {"file": file}, follow=True)


def move_in(member, club, text=SHEET, **changes):
    """Sends the preview's form as the browser would."""
    client, preview = upload(member, club, text)
    form = preview.context["form"]
    fields = [field for field in form if field.name != "replaced"]
    guesses = {field.name: field.initial or field.field.choices[0][0] for field in fields}
    return client.post(preview.request["PATH_INFO"], guesses | changes)


def forget(member, film):
    delete_viewing(member.viewings.get(film=film))


def table(viewer, club):
    return [
        (row.night.film.title, str(row.picker), {str(who): n for who, n in row.scores.items()})
        for row in club_rows(viewer, club)
    ]


def test_a_sheet_makes_past_nights_and_writes_in_nobodys_diary(club, alice, bob, jaws):
    news(bob)
    for _ in range(2):
        move_in(alice, club)
    assert table(bob, club) == [
        ("Jaws", "Bob", {"Alice": 4, "Bob": 8}),
        ("The Harbour Bell", "Dora", {"Alice": 6, "Bob": 5, "Dora": 7}),
    ]
    assert (Viewing.objects.count(), Film.objects.public().count()) == (0, 2)
    assert news(bob) == ["club_scores_offered"]


def test_a_sheet_brought_again_corrects_the_scores_that_wait(club, alice, jaws):
    move_in(alice, club)
    move_in(alice, club, SHEET.replace("Bob,6,10,-", "Bob,,5,9"))
    assert table(alice, club)[0] == ("Jaws", "Bob", {"Alice": 4, "Bob": 3, "Dora": 7})


def test_each_member_accepts_their_own_in_one_step_and_can_undo_it(club, alice, bob, jaws):
    cast.rate(bob, jaws, 1)
    move_in(alice, club)
    before, (todo,) = table(alice, club), waiting_for(bob)
    assert refusal(accept_column, alice, todo.column) == "column_taken"
    for _ in range(2):
        cast.signed_in(bob).post(f"/clubs/{club.pk}/sheet/{todo.column.pk}/accept/")
    diary = bob.viewings.order_by("watched_on").values_list("watched_on", "original_score")
    assert list(diary) == [(date(2024, 3, 14), 7), (date(2024, 3, 21), 10)]
    assert sorted(bob.ratings.values_list("half_stars", flat=True)) == [2, 5]  # The newer stays.
    assert (table(alice, club), waiting_for(bob)) == (before, [])
    assert club_rows(alice, club)[0].picker == bob
    move_in(alice, club)
    assert waiting_for(bob) == []
    assert cast.signed_in(bob).get(bob.imports.get().get_absolute_url()).status_code == 200
    undone(bob.imports.get())
    assert not bob.viewings.exists()
    assert table(alice, club) == before
    accept_column(bob, waiting_for(bob)[0].column)
    assert bob.viewings.count() == 2


@pytest.mark.parametrize("hide", [partial(set_only_me, only_me=True), forget])
def test_a_sheet_never_brings_back_a_score_that_was_hidden(club, alice, bob, jaws, hide):
    move_in(alice, club)
    accept_column(bob, waiting_for(bob)[0].column)
    hide(bob, jaws)
    hidden = table(alice, club)
    assert hidden[0] == ("Jaws", "Bob", {"Alice": 4})
    move_in(alice, club)
    assert (table(alice, club), waiting_for(bob)) == (hidden, [])
    redated = SHEET.replace("03-21", "03-22")
    for replaced in ([club.nights.get(film=jaws).pk], []):
        move_in(alice, club, redated, replaced=replaced)
        assert table(alice, club) == hidden


@pytest.mark.parametrize("way", ["hidden before", "hidden after", "deleted"])
def test_undo_shows_no_score_that_had_left_the_record(club, alice, bob, jaws, way):
    move_in(alice, club)
    set_only_me(bob, jaws, only_me=way == "hidden before")
    job = accept_column(bob, waiting_for(bob)[0].column)
    forget(bob, jaws) if way == "deleted" else set_only_me(bob, jaws, only_me=True)
    undone(job)
    assert ["Bob" in scores for *_, scores in table(alice, club)] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Film,Who,Score\nJaws,Alice,6\nJaws,Bob,10\n",
        "Your name,Film,Rating\nAlice,Jaws,6\nBob,Jaws,10\n",
        "Date,Film,Mitglied,Score\n2024-03-21,Jaws,Alice,6\n,,Bob,10\n,Durchschnitt,,8\n",
        "Date,Film,Name,Score\n2024-03-21,Jaws,Alice,6\n2024-03-21,,Bob,10\n2024-03-28,,Bob,2\n",
    ],
)
def test_rows_of_scores_as_people_lay_them_out(club, alice, jaws, text):
    move_in(alice, club, text)
    assert table(alice, club) == [("Jaws", "None", {"Alice": 4, "Bob": 8})]


def test_a_sheet_brought_again_corrects_pickers_and_themes(club, alice, jaws):
    for cells in ("Alice,Sea", "Bob,Teeth"):
        move_in(alice, club, f"Film,Picked by,Theme,Alice,Bob\nJaws,{cells},6,10\n")
    assert club.nights.values_list("sheet_picker__name", "theme").get() == ("Bob", "Teeth")
    edit_night(alice, club.nights.get(), "Our first", theme="Boats")
    move_in(alice, club, "Film,Theme,Alice,Bob\nJaws,Teeth,6,10\n")
    assert club.nights.values_list("title", "theme").get() == ("Our first", "Boats")


def test_a_sheet_with_a_row_for_each_score(club, alice, jaws):
    text = """Date,Film,Year,Member,Score,Comment
2024-03-21,Jaws,1975,Alice,2,
2024-03-21,Jaws,1975,Bob,10,Teeth
2024-03-21,Jaws,1975,alice,6,
"""
    assert "Line 2 · Jaws · Alice" in upload(alice, club, text)[1].text
    move_in(alice, club, text)
    assert table(alice, club) == [("Jaws", "None", {"Alice": 4, "Bob": 8})]
    assert SheetScore.objects.get(column__name="Bob").review == "Teeth"


@pytest.mark.parametrize(
    "headings", ["Ausgesucht von,Thema", "Choisi par,Thème", "Elegida por,Tema"]
)
def test_pickers_and_themes_in_other_languages(club, alice, jaws, headings):
    move_in(alice, club, f"Film,{headings},Alice,Bob\nJaws,Bob,Sea,6,10\n")
    assert club.nights.values_list("sheet_picker__name", "theme").get() == ("Bob", "Sea")


def test_the_organiser_can_say_which_column_is_which(club, alice, jaws):
    client, preview = upload(alice, club, "Film,Turn,Alice,Bob\nJaws,Bob,6,10\n")
    shown = {field.name: field.initial for field in preview.context["columns_form"]}
    again = client.get(preview.request["PATH_INFO"], shown | {"column_picker": "Turn"})
    assert ("Picked by Bob" in preview.text, "Picked by Bob" in again.text) == (False, True)


def test_two_names_for_one_member_are_accepted_in_one_step(club, alice, bob, jaws):
    move_in(alice, club, "Film,Picked by,Alice,Bob\nJaws,Bobby,6,10\n", person2="bob")
    (todo,) = waiting_for(bob)
    accept_column(bob, todo.column)
    assert club_rows(alice, club)[0].picker == bob


def test_a_corrected_sheet_can_replace_the_mistaken_nights(club, alice, jaws):
    cast.film("Dune", 1984)
    cast.film("Dune", 2021, fame=90)
    text = (
        "Date,Film,Year,Alice,Bob\n2024-03-14,Dune,{},8,7\n{},Jaws,1975,6,9\n2024-04-04,Kes,,5,5\n"
    )
    mistaken, right = text.format("", "March 2024"), text.format(1984, "2024-03-21")
    assert "names no day" in upload(alice, club, mistaken)[1].text
    move_in(alice, club, mistaken)
    assert not upload(alice, club, mistaken)[1].context["form"].corrected
    corrected = upload(alice, club, right)[1].context["form"].corrected
    move_in(alice, club, right, replaced=[night.pk for night in corrected])
    kept = club.nights.order_by("date").values_list("film__year", "date__day")
    assert list(kept) == [(1984, 14), (1975, 21), (None, 4)]


def test_the_records_csv_rounds_halves_up(club, alice, jaws):
    move_in(alice, club, "Film,Ann,Bo,Cy,Di\nJaws,2.5,2.5,2.5,3\n")
    assert ",2.63," in cast.signed_in(alice).get(f"/clubs/{club.pk}/record.csv").text


def test_someone_who_joins_later_is_offered_their_column(club, alice):
    move_in(alice, club)
    dora = cast.member("d42", display_name="Dora Díaz")
    join_club(dora, club)
    (todo,) = waiting_for(dora)
    disown_column(dora, todo.column)
    assert waiting_for(dora) == []
    accept_column(dora, todo.column)
    assert dora.viewings.get().half_stars == 7


def test_a_sheet_of_titles_with_blurbs_and_namesakes(club, alice, jaws):
    cast.film("Solaris", 1972, fame=9)
    remake = cast.film("Solaris", 2002)
    text = "Movie,alice_rating,alice_blurb,bob_rating\nJaws,4.5,Teeth,3\nSolaris,5,,2.5\n"
    move_in(alice, club, text, film1=remake.pk)
    accept_column(alice, waiting_for(alice)[0].column)
    logged = alice.viewings.values_list("film", "watched_on", "half_stars", "reviews__text")
    assert set(logged) == {(jaws.pk, None, 7, "Teeth"), (remake.pk, None, 8, None)}
    assert [row.scores[alice] for row in club_rows(alice, club)] == [8, 7]


def test_the_records_csv_moves_a_club_to_another(club, alice, bob, jaws):
    move_in(alice, club)
    other = start_club(alice, "Elsewhere", members=[bob])
    move_in(alice, other, cast.signed_in(alice).get(f"/clubs/{club.pk}/record.csv").content)
    assert table(alice, other) == table(alice, club)


def test_the_preview_asks_what_the_file_cannot_say_and_lists_what_is_left_out(club, alice):
    text = "Date,Film,Alice,Bob\n01/02/2024,Kes,8,7\n03/04/2024,Ran,great,9\n05/06/2024,Ida,5,5\n"
    client, asked = upload(alice, club, text)
    assert re.findall(r'type="radio" name="date_order" value="(\w+)"', asked.text) == ["dmy", "mdy"]
    preview = client.get(asked.request["PATH_INFO"], {"date_order": "mdy"}).text
    assert "from 2 January 2024" in preview
    assert "Line 3 · Ran · Alice" in preview


@pytest.mark.parametrize(
    ("text", "message"), [("Film\nJaws\n", "No scores were found"), (b"\0\1\2", 'role="alert"')]
)
def test_a_file_with_no_scores_is_refused(club, alice, text, message):
    _, response = upload(alice, club, text)
    assert response.status_code == 400
    assert message in unescape(response.text)


def test_only_an_organiser_imports_and_only_on_a_scale_that_fits(club, alice, bob):
    assert upload(bob, club, SHEET)[1].status_code == 400
    assert move_in(alice, club, scale=5).status_code == 400
    assert not club.nights.exists()


def test_a_film_that_is_only_me_stays_so_when_its_score_is_accepted(club, alice, bob, jaws):
    set_only_me(bob, jaws, only_me=True)
    move_in(alice, club)
    accept_column(bob, waiting_for(bob)[0].column)
    row = club_rows(alice, club)[0]
    assert [str(scorer) for scorer in row.scores] == ["Alice"]
    assert "from Bob" not in cast.signed_in(alice).get(row.night.get_absolute_url()).text
