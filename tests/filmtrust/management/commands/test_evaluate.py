import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from recommend.engine.dataset import write_dataset
from recommend.engine.synthetic import make_dataset


def evaluate(*arguments):
    output, progress = StringIO(), StringIO()
    call_command("evaluate", *arguments, stdout=output, stderr=progress)
    return output.getvalue(), progress.getvalue()


def test_a_data_set_needs_no_database_and_keeps_progress_out_of_the_json(tmp_path):
    write_dataset(make_dataset(20), tmp_path)
    output, progress = evaluate(str(tmp_path), "--json")
    assert json.loads(output)["data"]["members"] == 20
    assert "fold 5 of 5" in progress


def test_an_empty_site(transactional_db):
    output, _ = evaluate()
    assert "0 ratings" in output
    assert "nan" not in output


def test_a_missing_folder(tmp_path):
    with pytest.raises(CommandError, match="is not a folder"):
        evaluate(str(tmp_path / "nowhere"))
