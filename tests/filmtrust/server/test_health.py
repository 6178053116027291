import os

import pytest

pytestmark = pytest.mark.django_db


def test_it_fails_while_nothing_can_be_written_in_the_data_folder(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "unmounted"
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "The data folder is read-only or full.\n")
    settings.DATA_DIR.mkdir()
    assert client.get("/healthz").status_code == 200
    assert not list(settings.DATA_DIR.iterdir())


@pytest.mark.skipif(os.geteuid() == 0, reason="Permissions do not stop root")
def test_it_fails_on_a_read_only_data_folder(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    tmp_path.chmod(0o500)
    assert client.get("/healthz").status_code == 503
