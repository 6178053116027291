"""The real server, in processes of its own."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from tests.filmtrust.backups.scene import PLANT
from tests.serving import Site, post, wait_for

JOBS = "from tests.filmtrust.server import jobs\n"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def recommended(client):
    page = client.get("/films/7/", follow_redirects=True).text
    return float(re.search(r'data-recommended="([\d.]+)"', page)[1])


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        yield site.start()


def test_a_new_site_has_films_and_prints_its_set_up_link(site):
    (link,) = re.findall(rf"{site.url}/\S+", site.log)
    assert 'name="username"' in site.visitor().get(link).text
    assert int(site.python("print(Film.objects.count())")) >= 500


def test_only_its_owner_can_read_the_data_folder(site):
    assert not [path for path in site.data_dir.rglob("*") if path.stat().st_mode & 0o077]


def test_static_files_are_compressed_and_cached_for_good(site):
    visitor = site.visitor()
    sheet = re.search(r'/static/css/base\.\w+\.css(?=")', visitor.get("/").text)[0]
    headers = visitor.get(sheet, headers={"Accept-Encoding": "gzip"}).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_dead_worker_is_replaced_and_its_job_finished(site, tmp_path):
    notes = tmp_path / "notes"
    site.python(f"{JOBS}jobs.kill_the_worker_once.enqueue('{notes}')")
    wait_for(lambda: notes.exists() and notes.read_text().split() == ["killer"] * 2, seconds=90)
    assert "The background worker died" in site.log


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 0)])
def test_no_process_outlives_the_server(site, how, status):
    if site.process.poll() is not None:
        site.start()
    wait_for(lambda: len(site.children()) >= 3)
    children = site.children()
    assert site.stop(how) == status
    wait_for(lambda: not any(map(is_running, children)), seconds=10)


def test_damaged_caches_are_rebuilt(site, tmp_path):
    site.stop()
    compiled = shutil.copytree(site.environment["NUMBA_CACHE_DIR"], tmp_path / "compiled")
    site.environment["NUMBA_CACHE_DIR"] = str(compiled)
    manifest = site.data_dir / "static/staticfiles.json"
    for path in (manifest, *compiled.rglob("tidaltrust.*.nb[ci]")):
        os.truncate(path, path.stat().st_size // 2)
    assert site.start().visitor().get("/static/css/base.css").status_code == 200


def test_behind_a_proxy_the_site_is_secure_and_sees_the_real_client():
    with Site(server="", FILMTRUST_URL="https://films.example.org") as site:
        site.run("migrate")
        site.python(PLANT)
        assert site.start().health() == 200
        plain = site.visitor(headers={"Host": "films.example.org"}).get("/")
        assert plain.headers["Location"] == "https://films.example.org/"

        proxied = {"Host": "films.example.org", "X-Forwarded-Proto": "https"}
        page = site.visitor(headers=proxied).get("/accounts/login/")
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]

        client = site.visitor(headers=proxied, cookies={"csrftoken": "c" * 32})
        client.headers["Origin"] = "https://films.example.org"

        def is_limited(chain):
            client.headers["X-Forwarded-For"] = chain
            return post(client, "/accounts/password/reset/key/1-guess/").status_code == 429

        # The client made up the first address, and the proxy added the second.
        assert any(is_limited(f"192.0.2.{n}, 198.51.100.1") for n in range(150))
        assert not is_limited("198.51.100.2")


def test_the_demo_keeps_away_from_the_real_site():
    with Site(server="", DATABASE_URL="postgres://nobody@/absent") as site:
        site.start("--demo")
        assert [path.name for path in site.data_dir.iterdir()] == ["demo"]
        assert (site.data_dir / "demo/filmtrust.sqlite3").exists()


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="Machines share only PostgreSQL")
def test_two_instances_are_one_site(tmp_path):
    shared = {"FILMTRUST_SECRET_KEY": "a key that both of the machines in this test share" * 2}
    with (
        Site(**shared) as one,
        Site(server="", DATABASE_URL=one.environment["DATABASE_URL"], **shared) as two,
    ):
        one.launch()
        two.start()
        one.wait_until_up()
        assert int(two.python("print(Film.objects.filter(title='Jaws').count())")) == 1
        one.python(f"Film.objects.all().delete()\n{PLANT}")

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
