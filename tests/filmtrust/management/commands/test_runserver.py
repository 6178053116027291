import subprocess

import pytest

from tests.serving import Site, wait_for


@pytest.mark.any_database
def test_it_prepares_the_site_and_serves_the_checkouts_static_files():
    with Site(server="") as site:
        command = site.command("runserver", site.port, "--noreload")
        with subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE) as server:
            try:
                wait_for(lambda: site.health() == 200 or server.poll() is not None, seconds=120)
                assert '"/static/css/base.css"' in site.visitor().get("/").text
                assert site.visitor().get("/static/css/base.css").status_code == 200
                assert b"/setup/" in server.stdout.readline()
            finally:
                server.kill()
