import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django_tasks_db.models import DBTaskResult

from movies.imports import planning, preview_jobs
from movies.imports.reading import limits
from tests import cast
from tests.browsing import PHONE, assert_accessible
from tests.movies.imports.samples import counts, run, zipped

SHEET = "Title,Year,Rating,Date\nJaws,1975,7,2020-01-02\nHarbour,2018,9,2020-03\n"


@pytest.fixture
def client(alice):
    return cast.signed_in(alice)


def upload(client, content):
    content = content.encode() if isinstance(content, str) else content
    return client.post("/imports/", {"file": SimpleUploadedFile("films.csv", content)}).url


def test_the_preview_shows_rows_as_they_will_be_stored_and_names_new_films(client, jaws):
    preview = client.post(upload(client, SHEET), {"scale": 10}, follow=True).text
    assert "Watched on 2 January 2020" in preview
    assert "7 of 10 in the file" in preview
    assert "<li>Harbour (2018)</li>" in preview
    assert "<li>Jaws (1975)</li>" not in preview


def test_what_the_screen_shows_is_what_is_imported_after_back(client, alice, jaws):
    url = upload(client, "Film,Year,Ines,Tomas\nJaws,1975,9,3\n")
    client.post(url, {"column_rating": "Tomas", "scale": 10})
    client.post(url, {"column_rating": "Ines", "initial-column_rating": "Ines", "start": ""})
    run(alice.imports.get())
    assert alice.ratings.get().original_score == 9


def test_an_incomplete_export_is_said_before_and_after(client, alice):
    ratings = '[{"rating": 8, "movie": {"title": "Jaws", "year": 1975}}]'
    url = upload(client, zipped({"ratings.json": ratings, "_errors.json": '["history"]'}))
    notice = '<p class="notice warning">Trakt says that this export is incomplete'
    assert notice in client.get(url).text
    client.post(url, {"start": ""})
    run(alice.imports.get())
    assert notice in client.get(url).text


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(limits, "IN_A_REQUEST", limits.Limits(rows=1))


def test_a_large_file_is_read_by_a_job_once_for_each_set_of_choices(
    client, alice, jaws, large, monkeypatch
):
    def read_by_the_job():
        assert "Reading your file" in client.get(url).text
        assert "Reading your file" in client.get(url).text
        preview_jobs.prepare_preview.call(alice.imports.get().pk)
        return client.get(url).text

    cast.rate(alice, jaws, 1)
    url = upload(client, SHEET)
    assert "What are they out of?" in read_by_the_job()
    client.post(url, {"scale": 10})
    preview = read_by_the_job()
    assert "Watched on 2 January 2020" in preview
    assert "2 Jan 2020" in preview
    assert DBTaskResult.objects.filter(task_path__endswith="prepare_preview").count() == 2
    with monkeypatch.context() as patched:
        patched.delattr(planning, "read")
        assert "<progress" in client.post(url, {"start": ""}, follow=True).text
    assert run(alice.imports.get()).state == "done"


def test_a_large_file_that_is_started_with_a_question_open_returns_to_it(client, alice, large):
    url = upload(client, SHEET)
    client.get(url)
    client.post(url, {"start": ""})
    assert (run(alice.imports.get()).state, counts()) == ("preview", {})


def test_a_large_file_is_refused_on_its_own_page(client, alice, large, monkeypatch):
    monkeypatch.setattr(limits, "USUAL", limits.Limits(rows=1))
    url = upload(client, SHEET)
    client.get(url)
    preview_jobs.prepare_preview.call(alice.imports.get().pk)
    assert "limit of 1 rows" in client.get(url).text


def test_answering_correcting_and_paging_in_a_browser(open_page):
    alice = cast.member("alice")
    rows = "Сталкер;1979;9;3\n"
    for number in range(30):
        cast.rate(alice, cast.film(f"Film {number}", 1990 + number), 1)
        rows += f"Film {number};{1990 + number};8;10\n"
    page = open_page(alice, viewport=PHONE)

    def press(name, then):
        assert_accessible(page)
        page.get_by_role("button", name=name, exact=True).click()
        page.get_by_text(then).first.wait_for()

    page.goto("/imports/")
    content = f"Film;Year;Ines;Tomas\n{rows}".encode("cp1251")
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Your file").set_input_files(file)
    press("Preview", then="which encoding")
    page.get_by_label("Сталкер (Cyrillic)").check()
    press("Preview", then="Which column is yours?")
    page.get_by_label("Ines").check()
    press("Preview", then="What are they out of?")
    page.get_by_label("out of").fill("10")
    press("Preview", then="9 of 10 in the file")
    page.get_by_label("My rating", exact=True).select_option("Tomas")
    page.get_by_label("Only me").check()
    page.get_by_label("My rating here").check()
    press("Next", then="Page 2")
    assert page.get_by_label("Only me").is_checked()
    assert page.get_by_label("My rating here").is_checked()
    press("Import", then="Waiting to start")
    run(alice.imports.get())
    rating = alice.ratings.get(film__title="Сталкер")
    assert (rating.original_score, rating.only_me) == (3, True)
    assert alice.ratings.filter(half_stars=2).count() == 31
