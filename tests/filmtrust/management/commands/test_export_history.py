import shutil
import zipfile

import pytest
from django.core.management import CommandError, call_command

from tests.serving import ROOT


def test_the_zip_is_for_its_owner_only_even_over_an_older_file(alice, tmp_path):
    path = tmp_path / "alice.zip"
    path.touch(mode=0o644)
    call_command("export_history", "alice", path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert "ratings.csv" in zipfile.ZipFile(path).namelist()
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_refused(alice, tmp_path):
    with pytest.raises(CommandError, match="not a place for a file"):
        call_command("export_history", "alice", tmp_path)


def test_a_backup_is_not_overwritten(alice, tmp_path):
    backup = shutil.copy(ROOT / "tests/fixtures/backup-1.0.0.zip", tmp_path)
    with pytest.raises(CommandError, match="is a backup"):
        call_command("export_history", "alice", backup)
