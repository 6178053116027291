from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import connection

from filmtrust.server.static import collect_static
from tests.serving import wait_for


def test_a_running_server_keeps_its_files_while_another_collects(db, settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "static"
    settings.STATIC_ROOT.mkdir()
    (settings.STATIC_ROOT / "old.css").touch()

    def collect():
        with closing(connection):
            collect_static()

    with ThreadPoolExecutor(1) as pool:
        collecting = pool.submit(collect)
        wait_for(lambda: not (settings.STATIC_ROOT / "old.css").exists() or collecting.done())
        wait_for(settings.STATIC_ROOT.exists)
        assert (settings.STATIC_ROOT / "staticfiles.json").exists()  # It is written last.
        collecting.result()
    assert not (settings.STATIC_ROOT / "old.css").exists()
