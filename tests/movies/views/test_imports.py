import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_tasks_db.models import DBTaskResult

from tests import cast
from tests.browsing import PHONE, assert_accessible
from tests.movies.imports.samples import LETTERBOXD, counts, imported, run, zipped

SHEET = "Title,Year,Rating,Date,Mood\nJaws,1975,7,1/2/2020,Glad\nHarbour,2018,9,3/4/2020,\n"


def upload(client, text):
    file = SimpleUploadedFile("films.xls", text.encode(), "application/vnd.ms-excel")
    return client.post("/imports/", {"file": file})


def test_a_spreadsheet_is_judged_by_its_content_asked_about_and_previewed(alice, jaws):
    cast.rate(alice, jaws, 1)
    client = cast.signed_in(alice)
    url = upload(client, SHEET).url
    assert "What are they out of?" in client.get(url).text
    assert "What are they out of?" in client.post(url, {"start": ""}).text
    assert "day or the month first" in client.post(url, {"scale": 10}, follow=True).text
    preview = client.post(url, {"date_order": "mdy", "keep": "file"}, follow=True).text
    assert "Replaces it" in preview
    assert "7 of 10" in preview
    assert "Columns that are not read: Mood." in preview
    assert counts() == {"Rating": 1}

    for _ in range(2):
        client.post(url, {"step7": 8, "only_me": "on", "start": ""})
    assert DBTaskResult.objects.filter(task_path__endswith="run_import").count() == 1
    assert "<progress" in client.get(url).text
    run(alice.imports.get())
    rating = jaws.ratings.get()
    assert (rating.half_stars, rating.posted_at.month, rating.only_me) == (8, 1, True)
    assert "It replaced your rating of 1 out of 4." in client.get(url).text


def test_the_preview_counts_each_score_once_and_lets_an_assumed_scale_be_corrected(alice):
    client = cast.signed_in(alice)
    url = upload(client, "Title,Rating,WatchedDate\nJaws,4,2020-01-01\nHeat\n").url
    preview = client.get(url).text
    assert ">1 score<" in preview
    assert "1 row will be skipped" in preview
    assert 'name="scale" value="5"' in preview
    client.post(url, {"scale": 4, "start": ""})
    run(alice.imports.get())
    assert alice.ratings.get().half_stars == 8


def test_an_unreadable_file_is_refused_with_its_cause(alice):
    response = upload(cast.signed_in(alice), "Jaws,1975\n")
    assert response.status_code == 400
    assert "Title, Year and Rating" in response.text
    assert not alice.imports.exists()


def test_an_import_is_its_owners_alone(alice, admin):
    job = imported(alice, LETTERBOXD)
    client, url = cast.signed_in(admin), job.get_absolute_url()
    film = f"films/{job.films.first().pk}/"
    assert {client.get(url + page).status_code for page in ("", "films/", film)} == {404}
    actions = ("", "films/", "undo/", "resume/", "discard/", film)
    assert {client.post(url + action).status_code for action in actions} == {404}


def test_a_report_takes_the_same_queries_however_long(alice):
    def queries(films):
        job = imported(alice, "Title,Rating10\n" + "".join(f"F{n},8\n" for n in range(films)))
        client = cast.signed_in(alice)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(job.get_absolute_url()).status_code == 200
        return len(captured)

    assert queries(2) == queries(60)


@pytest.mark.parametrize("javascript", [True, False])
def test_importing_choosing_and_exporting_in_a_browser(open_page, javascript):
    alice = cast.member("alice")
    cast.rate(alice, cast.film("Jaws", 1975), 1)
    cast.film("Solaris", 1971, directors=["Ito"])
    page = open_page(alice, javascript=javascript, viewport=PHONE)

    def press(name, then):
        if javascript:
            assert_accessible(page)
        page.locator("main .button", has_text=name).first.click()
        page.get_by_text(then).first.wait_for()

    page.goto("/imports/")
    file = {"name": "letterboxd.zip", "mimeType": "application/zip", "buffer": zipped(LETTERBOXD)}
    page.get_by_label("Your file").set_input_files(file)
    press("Preview", then="What was found")
    press("Import", then="Waiting to start")
    run(alice.imports.get())
    page.get_by_text("Import done").wait_for()
    press("Choose 1 film", then="Which film did you mean?")
    press("Search for another", then="Which film is")
    press("This one", then="is now under Solaris (1971)")
    page.goto("/export/")
    with page.expect_download() as download:
        press("Download", then="Take it all with you")
    assert download.value.suggested_filename == "filmtrust-alice.zip"
