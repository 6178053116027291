"""The real server, in processes of its own. A start takes seconds, so tests share one."""

import os
import re
import signal
import socket
import subprocess

import pytest

from tests.filmtrust.backups.scene import PLANT
from tests.movies.imports import samples
from tests.serving import PASSWORD, Site, post, wait_for
from tests.slow_clients import UNFINISHED, stopped_clients, upload_slowly

JOBS = "from tests.filmtrust.server import jobs\n"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def recommended(client):
    page = client.get("/films/7/", follow_redirects=True).text
    return float(re.search(r'data-recommended="([\d.]+)"', page)[1])


def stop_whole(site, how):
    """Returns the server's status once none of its processes is left."""
    wait_for(lambda: len(site.children()) == 2)
    children, status = site.children(), site.stop(how)
    wait_for(lambda: not any(map(is_running, children)), seconds=10)
    return status


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        yield site.start("--workers", 1)


class TestANewSite:
    def test_it_prints_the_link_that_sets_it_up_and_has_films(self, site):
        (link,) = re.findall(rf"{site.url}/\S+", site.log)
        founder = site.visitor()
        founder.get(link)
        fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
        assert post(founder, link, **fields, anyone_may_join="False").status_code == 302
        assert "Casablanca" in founder.get("/films/?q=casablnca").text

    @pytest.mark.parametrize("sent", UNFINISHED.values(), ids=UNFINISHED)
    def test_a_hundred_stopped_clients_hold_no_thread(self, site, sent):
        with stopped_clients(site, sent):
            assert site.health() == 200

    def test_an_upload_that_arrives_in_pieces_is_read_whole(self, site):
        ada = site.sign_in("ada")
        content = samples.RATINGS.encode() + b"2020-01-01,Casablanca,1942,https://boxd.it/a,4\n"
        preview = upload_slowly(ada, "/imports/", content, seconds=0.3).headers["Location"]
        assert "Casablanca" in ada.get(preview).text

    def test_head_gets_no_body_and_an_endless_body_is_refused_at_once(self, site):
        def answer(request):
            with socket.create_connection(("127.0.0.1", site.port)) as line:
                line.sendall(request + b"\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                return line.makefile("rb").read()

        for path in (b"/accounts/login/", b"/healthz"):
            assert answer(b"HEAD %s HTTP/1.1" % path).partition(b"\r\n\r\n")[2] == b""
        assert b" 413 " in answer(b"POST /imports/ HTTP/1.1\r\nContent-Length: 999999999999")

    def test_only_its_owner_can_read_the_data_folder(self, site):
        assert not [path for path in site.data_dir.rglob("*") if path.stat().st_mode & 0o077]

    def test_static_files_are_compressed_and_cached_for_good(self, site):
        visitor = site.visitor()
        page = visitor.get("/", follow_redirects=True).text
        sheet = re.search(r'/static/css/base\.\w+\.css(?=")', page)[0]
        headers = visitor.get(sheet, headers={"Accept-Encoding": "gzip"}).headers
        assert headers["Content-Encoding"] == "gzip"
        assert "immutable" in headers["Cache-Control"]

    def test_a_dead_worker_is_replaced_and_its_job_finished(self, site, tmp_path):
        notes = tmp_path / "notes"
        site.python(f"{JOBS}jobs.kill_the_worker_once.enqueue('{notes}')")
        wait_for(lambda: notes.exists() and notes.read_text().split() == ["killer"] * 2, 90)
        assert "The background worker died" in site.log

    def test_no_process_outlives_a_killed_server(self, site):
        assert stop_whole(site, signal.SIGKILL) == -signal.SIGKILL


@pytest.fixture(scope="class")
def restarted(site):
    site.stop()
    site.python("Member.objects.get_or_create(username='ada')")  # Or visitors are held back.
    for name in ("static/staticfiles.json", "static/css/base.css", "network.snapshot"):
        (site.data_dir / name).write_text("Damaged")
    site.environment["FILMTRUST_URL"] = "https://films.example.org"
    return site.start("--workers", 1)


class TestASiteRestartedBehindAProxy:
    PROXIED = {"Host": "films.example.org", "X-Forwarded-Proto": "https"}

    def test_damaged_caches_are_rebuilt(self, restarted):
        assert ":root" in restarted.visitor(headers=self.PROXIED).get("/static/css/base.css").text

    def test_it_insists_on_https(self, restarted):
        plain = restarted.visitor(headers={"Host": "films.example.org"}).get("/")
        assert plain.headers["Location"] == "https://films.example.org/"
        page = restarted.visitor(headers=self.PROXIED).get("/accounts/login/")
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]

    def test_limits_see_the_real_client(self, restarted):
        client = restarted.visitor(headers=self.PROXIED, cookies={"csrftoken": "c" * 32})
        client.headers["Origin"] = "https://films.example.org"

        def is_limited(chain):
            client.headers["X-Forwarded-For"] = chain
            return post(client, "/accounts/password/reset/key/1-guess/").status_code == 429

        # The client made up the first address, and the proxy added the second.
        assert any(is_limited(f"192.0.2.{n}, 198.51.100.1") for n in range(150))
        assert not is_limited("198.51.100.2")

    def test_it_stops_cleanly(self, restarted):
        assert stop_whole(restarted, signal.SIGTERM) == 0


@pytest.mark.any_database
def test_the_demo_keeps_away_from_the_real_site():
    real = {"DATABASE_URL": "postgres://nobody@/absent", "FILMTRUST_URL": "https://example.org"}
    with Site(server="", **real) as site:
        site.start("--demo", "--workers", 1)
        assert [path.name for path in site.data_dir.iterdir()] == ["demo"]
        assert (site.data_dir / "demo/filmtrust.sqlite3").exists()
        assert f"running at {site.url}/" in site.log
        page = site.visitor().get("/accounts/login/")
        assert page.status_code == 200
        assert "Secure" not in page.headers["Set-Cookie"]


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="Machines share only PostgreSQL")
def test_two_instances_are_one_site(tmp_path):
    shared = {"FILMTRUST_SECRET_KEY": "a key that both of the machines in this test share" * 2}
    with (
        Site(**shared) as one,
        Site(server="", DATABASE_URL=one.environment["DATABASE_URL"], **shared) as two,
    ):
        one.launch("--workers", 1)
        two.start("--workers", 1)
        one.wait_until_up()
        only_one_loaded_films = "Film.objects.get(title='Jaws')"
        one.python(f"{only_one_loaded_films}\nFilm.objects.all().delete()\n{PLANT}")

        here = one.sign_in("alice")
        there = two.visitor(cookies=here.cookies)
        assert recommended(here) == recommended(there) == 3.5
        for writer, reader, trust, stars in [(here, there, 1, 2.5), (there, here, 3, 3)] * 3:
            assert post(writer, "/members/bob/trust/", trust=trust).status_code == 302
            assert recommended(reader) == stars

        notes, names = tmp_path / "notes", [f"job-{n:02}" for n in range(20)]
        one.python(f"{JOBS}for name in {names}: jobs.note.enqueue('{notes}', name)")
        wait_for(lambda: notes.exists() and set(notes.read_text().split()) == set(names), 90)
        assert (one.stop(), two.stop()) == (0, 0)
        assert sorted(notes.read_text().split()) == names
