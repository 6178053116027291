import re
import socket

import pytest
from django.core.management import CommandError, call_command, get_commands

from tests.postgresql import free_port
from tests.serving import Site


@pytest.fixture
def site():
    with Site(server="") as site:
        yield site


def refusal(site, *arguments):
    done = site.run(*arguments, check=False, timeout=60)
    assert done.returncode
    (line,) = done.stderr.splitlines()
    return line


def test_help_starts_with_our_commands_and_needs_no_data_folder(site):
    del site.environment["FILMTRUST_DATA_DIR"]
    site.environment["HOME"] = site.environment["XDG_DATA_HOME"] = __file__
    commands = re.findall(r"^  (\w+) +\w", site.run("--help").stdout, re.MULTILINE)
    assert commands[0] == "serve"
    assert {"backup", "restore", "predict"} < set(commands)


def test_help_loads_nothing_heavy_and_describes_each_command(site, settings):
    own = settings.OWN_APPS
    site.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    done = site.run("--help")
    assert not re.search(r"\| +(django|numpy)$", done.stderr, re.MULTILINE)
    described = re.findall(r"^  (\w+) +\w", done.stdout, re.MULTILINE)
    assert set(described) == {name for name, app in get_commands().items() if app in own}


def test_help_can_name_every_command(site):
    names = site.run("help", "--commands").stdout.split()
    assert {"serve", "shell"} < set(names)
    assert "createsuperuser" not in names


def test_a_command_that_makes_no_sense_here_is_absent(site):
    assert "set-up link" in refusal(site, "createsuperuser")


def test_a_missing_argument_is_one_line(site):
    assert "required: file" in refusal(site, "backup")


def test_a_wrong_setting_is_one_line(site):
    site.environment["FILMTRUST_URL"] = "films.example.org"
    assert "FILMTRUST_URL" in refusal(site, "serve")


def test_a_busy_port_is_one_line(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"port {site.port}" in refusal(site, "serve", "--port", site.port)


def test_a_host_that_cannot_be_a_name_is_one_line():
    with pytest.raises(CommandError, match="Can’t listen on é"):
        call_command("serve", host="é..")


def test_any_command_drops_damaged_kernels(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (tmp_path / "kernel.nbi").write_text("Damaged")
    call_command("make_dataset", tmp_path / "club", members=3)
    assert not (tmp_path / "kernel.nbi").exists()


def test_an_unreachable_database_is_one_line_without_its_password(site):
    site.environment["DATABASE_URL"] = f"postgres://me:hunter2@127.0.0.1:{free_port()}/films"
    line = refusal(site, "serve", "--port", site.port)
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


def test_djangos_own_commands_fail_in_one_line_too(site):
    site.environment["FILMTRUST_EMAIL_URL"] = f"smtp://127.0.0.1:{free_port()}"
    assert "refused" in refusal(site, "sendtestemail", "ada@example.org")


def test_an_https_address_passes_the_deployment_checks(site):
    site.environment["FILMTRUST_URL"] = "https://films.example.org"
    warnings = re.findall(r"\((\w+\.[WE]\d+)\)", site.run("check", "--deploy").stderr)
    assert warnings == ["security.W005", "security.W021"]  # HSTS for subdomains, and preload.


@pytest.mark.any_database
def test_commands_of_django_and_of_other_apps_are_reachable(site):
    site.run("clearsessions")
    assert "Prune" in site.run("prune_db_task_results", "--help").stdout
