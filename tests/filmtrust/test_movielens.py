"""The one-click load, against a stand-in for GroupLens on loopback."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.models import Member
from accounts.setup import setup_path
from common.queues import LONG
from filmtrust.movielens import jobs
from filmtrust.movielens.models import MovieLensLoad
from filmtrust.server.worker import run_next_job
from movies.catalogue.sources.grouplens import GroupLens
from movies.models import Film, Rating
from recommend.models import StoredReference
from tests import cast
from tests.movielens import write_movielens

URL = "/admin/movielens/"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        status, body, headers = self.server.replies.pop(0)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def grouplens(monkeypatch, settings, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.replies, server.requests = [], 0
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(GroupLens, "address", f"http://127.0.0.1:{server.server_port}/ml.zip")
    settings.DATA_DIR = tmp_path
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def zipped(tmp_path):
    files = {path.name: path.read_text() for path in write_movielens(tmp_path / "ml").iterdir()}

    def zipped(**changes):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, text in (files | {f"{k}.csv": v for k, v in changes.items()}).items():
                if text is not None:
                    archive.writestr(f"ml-32m/{name}", text)
        return data.getvalue()

    return zipped


@pytest.fixture
def client(admin):
    return cast.signed_in(admin)


def assert_nothing_changed(folder):
    assert not Film.objects.exists()
    assert not StoredReference.objects.exists()
    assert not list(folder.glob("scratch-*"))


def let_the_wait_pass():
    cache.delete_many([GroupLens._key("resting", lane) for lane in ("background", "all")])
    DBTaskResult.objects.update(run_after=timezone.now())


def test_is_for_administrators_only(alice):
    client = cast.signed_in(alice)
    for response in (client.get(URL), client.post(URL), client.post(f"{URL}stop/")):
        assert response.status_code == 404


def test_one_click_adds_the_films_and_teaches_the_forecast(client, grouplens, zipped, tmp_path):
    grouplens.replies = [(200, zipped(), {})]
    assert "revenue-bearing" in client.get(URL).text
    client.post(URL)
    assert "<progress" in client.post(URL, follow=True).text
    assert run_next_job(LONG)
    assert not run_next_job(LONG)
    page = client.get(URL).text
    assert "by 40 people" in page
    assert "<progress" not in page
    assert (Film.objects.count(), Member.objects.count(), Rating.objects.count()) == (20, 1, 0)
    assert not list(tmp_path.glob("scratch-*"))


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (lambda zipped: (404, b"", {}), "error 404"),
        (lambda zipped: (302, b"", {"Location": "/elsewhere"}), "error 302"),
        (lambda zipped: (200, b"PK", {"Content-Length": 10**10}), "too large"),
        (lambda zipped: (200, b"x" * 50_000, {"Content-Length": None}), "too large"),
        (lambda zipped: (200, b"<html>Sign in to the Wi-Fi</html>", {}), "sound ZIP"),
        (lambda zipped: (200, zipped().replace(b"40,19,", b"41,19,"), {}), "sound ZIP"),
        (lambda zipped: (200, zipped(ratings=None), {}), "no ratings.csv"),
        (lambda zipped: (200, zipped(ratings="userId,movieId,rating\n1,1,9\n"), {}), "0.5 to 5"),
    ],
)
def test_a_broken_download_changes_nothing_and_says_why(
    client, grouplens, zipped, tmp_path, monkeypatch, reply, reason
):
    monkeypatch.setattr(GroupLens, "most_bytes", 40_000)
    grouplens.replies = [reply(zipped)]
    client.post(URL)
    run_next_job(LONG)
    page = client.get(URL).text
    assert reason in page
    assert "nothing on the site has changed" in page
    assert "Accept and download" in page
    assert str(tmp_path) not in page
    assert_nothing_changed(tmp_path)


def test_it_backs_off_and_then_gives_up(client, grouplens, zipped, tmp_path):
    cut_short = (200, zipped()[:100], {"Content-Length": 5000})
    grouplens.replies = [cut_short, (503, b"", {}), (429, b"", {"Retry-After": 900})]
    grouplens.replies += [cut_short] * 2
    client.post(URL)
    waits = []
    while run_next_job(LONG) and (retry_at := MovieLensLoad.objects.get().retry_at):
        waits.append(round((retry_at - timezone.now()).total_seconds() / 60))
        assert "will try again" in client.get(URL).text
        assert not run_next_job(LONG)
        let_the_wait_pass()
    assert (waits, grouplens.requests) == ([1, 2, 15, 8], jobs.MOST_TRIES)
    assert "Accept and download" in client.get(URL).text
    assert_nothing_changed(tmp_path)


def test_a_download_has_a_deadline(client, grouplens, zipped, monkeypatch):
    monkeypatch.setattr(GroupLens, "longest_seconds", 0)
    grouplens.replies = [(200, zipped(), {})]
    client.post(URL)
    run_next_job(LONG)
    assert "took too long" in client.get(URL).text


def test_it_can_be_stopped_until_it_learns(client, grouplens, zipped, tmp_path, monkeypatch):
    download = GroupLens.download

    def stopped_meanwhile(*args):
        download(*args)
        client.post(f"{URL}stop/")

    monkeypatch.setattr(GroupLens, "download", stopped_meanwhile)
    grouplens.replies = [(200, zipped(), {})]
    client.post(URL)
    run_next_job(LONG)
    assert grouplens.requests == 1
    assert_nothing_changed(tmp_path)
    client.post(URL)
    MovieLensLoad.objects.update(step="adding_films")
    assert client.post(f"{URL}stop/").status_code == 400


def test_a_load_whose_job_died_says_so(client):
    client.post(URL)
    DBTaskResult.objects.get().set_failed(RuntimeError())
    assert "stopped before it finished" in client.get(URL).text
    assert "<progress" in client.post(URL, follow=True).text


@pytest.mark.parametrize("ticked", [{}, {"movielens": "on"}])
def test_set_up_offers_it(db, ticked):
    client, path = Client(), setup_path()
    assert "revenue-bearing" in client.get(path).text
    founder = {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    assert client.post(path, founder | {"anyone_may_join": "False"} | ticked).status_code == 302
    assert DBTaskResult.objects.filter(queue_name=LONG).count() == len(ticked)
