import pytest
from django.core.management import CommandError, call_command

from recommend.engine.dataset import read_dataset


def test_writes_a_data_set_but_never_over_one(tmp_path):
    call_command("make_dataset", tmp_path / "new", "--members", "30", "--seed", "4")
    with pytest.raises(CommandError, match="already holds"):
        call_command("make_dataset", tmp_path / "new", "--members", "10")
    assert len(read_dataset(tmp_path / "new").members) == 30


@pytest.mark.parametrize("option", ["--members=0", f"--members={10**12}", "--seed=-1"])
def test_refuses_what_it_cannot_make(tmp_path, option):
    with pytest.raises(CommandError, match="must be"):
        call_command("make_dataset", tmp_path, "--members=10", option)
