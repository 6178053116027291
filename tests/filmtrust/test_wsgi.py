import subprocess
import sys
from contextlib import ExitStack

from tests.serving import ROOT, Site, wait_for

JOB = "from tests.filmtrust.server import jobs; jobs.note.enqueue({!r}, 'done')"


def test_the_site_runs_under_another_server_with_the_worker_beside_it():
    with Site() as site, ExitStack() as stack:
        gunicorn = ["gunicorn", "--no-control-socket", "--bind", f"127.0.0.1:{site.port}"]
        for command in (
            [sys.executable, "-m", *gunicorn, "filmtrust.wsgi"],
            site.command("worker"),
        ):
            process = stack.enter_context(subprocess.Popen(command, env=site.environment, cwd=ROOT))
            stack.callback(process.terminate)
        wait_for(lambda: site.health() == 200, seconds=300)
        assert site.visitor().get("/static/css/base.css").status_code == 200
        site.python(JOB.format(str(site.folder / "notes")))
        wait_for((site.folder / "notes").exists)
    assert process.returncode == 0
