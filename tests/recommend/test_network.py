import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.db.models import F

from filmtrust.moderation.deletion import delete_account
from recommend import network
from recommend.engine import snapshot
from recommend.engine.walks import TRUST_BITS, TRUST_MASK, row
from recommend.network import current_network, snapshot_path, warm_up
from social import changes
from social.changes import changing_network, live_edges, start_new_epoch
from social.friendships import block, remove_friend, set_trust, unblock
from social.models import Friendship, NetworkChange
from tests import cast


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    new_process()
    yield
    new_process()


def settle():
    with network._renewing:
        pass


def new_process():
    settle()
    network._held = None


def assert_exact():
    held = current_network()
    edges = [
        (member, link >> TRUST_BITS, link & TRUST_MASK)
        for member in range(held.size)
        for link in row(held.outward, member).tolist()
    ]
    assert edges == sorted(live_edges())


def test_a_new_site_has_an_empty_network(db):
    assert current_network().size == 0


def test_a_new_process_starts_from_the_file(alice, bob, django_assert_num_queries):
    set_trust(alice, bob, 5)
    current_network()
    set_trust(bob, alice, 6)
    new_process()
    with django_assert_num_queries(1):
        assert current_network().change_count == 1
    assert_exact()


def test_a_version_that_was_rolled_back_is_not_taken_for_its_successor(alice, bob, chuck):
    set_trust(alice, bob, 5)
    for friend, later_changes in ((bob, 1), (chuck, 3)):
        with transaction.atomic():
            set_trust(alice, friend, 1)
            assert_exact()
            transaction.set_rollback(True)
        for _ in range(later_changes):
            set_trust(chuck, bob, 7)
        assert_exact()


def test_a_bulk_load_is_seen(alice, bob):
    set_trust(alice, bob, 5)
    assert_exact()
    Friendship.objects.update(passed_on=F("passed_on") % 10 + 1)
    start_new_epoch()
    assert_exact()


def test_nested_changes_are_all_seen(alice, bob):
    set_trust(alice, bob, 5)
    with changing_network() as changed:
        set_trust(bob, alice, 5)
        assert_exact()
        Friendship.objects.filter(member=alice).delete()
        changed.append((alice.pk, bob.pk))
    assert_exact()


def test_a_process_that_the_log_has_left_behind_starts_afresh(alice, bob, monkeypatch):
    monkeypatch.setattr(changes, "VERSIONS_KEPT", 2)
    set_trust(alice, bob, 5)
    assert_exact()
    set_trust(bob, alice, 5)
    for trust in (1, 2):
        set_trust(alice, bob, trust)
    assert NetworkChange.objects.count() == 2
    assert_exact()


@pytest.mark.parametrize("is_running", [True, False])
@pytest.mark.parametrize(
    "damage",
    [Path.unlink, lambda path: path.write_bytes(b""), lambda path: path.write_text("junk")],
)
def test_a_damaged_file_is_rebuilt(alice, bob, damage, is_running):
    set_trust(alice, bob, 5)
    current_network()
    if not is_running:
        new_process()
    damage(snapshot_path())
    assert_exact()
    settle()
    assert snapshot.load(snapshot_path())


def test_the_file_keeps_nothing_of_a_deleted_account(alice, bob):
    set_trust(alice, bob, 5)
    warm_up()
    assert len(snapshot.load(snapshot_path())[0].friends_of(alice.pk)) == 1
    delete_account(alice)
    assert not snapshot_path().exists()
    warm_up()
    assert len(snapshot.load(snapshot_path())[0].friends_of(alice.pk)) == 0


@pytest.mark.parametrize("unlisted_first", [False, True])
def test_another_machines_file_does_not_outlast_a_member(bob, settings, tmp_path, unlisted_first):
    leaver = cast.member("leaver")
    set_trust(leaver, bob, 5)
    warm_up()
    if unlisted_first:
        remove_friend(leaver, bob)
    network.discard_snapshot_of_leavers()
    assert snapshot_path().exists()

    settings.DATA_DIR = tmp_path / "another machine"
    settings.DATA_DIR.mkdir()
    delete_account(leaver)
    settings.DATA_DIR = tmp_path
    network.discard_snapshot_of_leavers()
    assert not snapshot_path().exists()
    warm_up()
    assert len(snapshot.load(snapshot_path())[0].friends_of(leaver.pk)) == 0


def test_pages_work_when_the_file_cannot_be_written(alice, bob, caplog):
    snapshot_path().mkdir()
    for trust in (5, 6):
        set_trust(alice, bob, trust)
        assert_exact()
    assert len(caplog.records) == 1


@pytest.mark.parametrize("limit", ["MAX_CHANGES", "MAX_AGE_SECONDS"])
def test_changes_are_folded_into_a_file_that_others_take_up(alice, bob, monkeypatch, limit):
    set_trust(alice, bob, 5)
    current_network()
    other_process = network._held
    set_trust(bob, alice, 5)
    with monkeypatch.context() as patch:
        patch.setattr(network, limit, 1 if limit == "MAX_CHANGES" else 0)
        warm_up()
    assert current_network().change_count == 0
    written = snapshot_path().stat()
    network._held = other_process
    warm_up()
    assert current_network().change_count == 0
    assert snapshot_path().stat().st_ino == written.st_ino
    assert_exact()


def test_every_change_shows_at_once_while_threads_write(transactional_db, monkeypatch):
    monkeypatch.setattr(network, "MAX_CHANGES", 7)
    members = [cast.member(f"m{n}") for n in range(6)]

    def write_and_read(member):
        rng = random.Random(member.username)
        for _ in range(15):
            friend = rng.choice([other for other in members if other != member])
            set_trust(member, friend, rng.randint(1, 10))
            assert friend.pk in current_network().friends_of(member.pk)
            if rng.random() < 0.5:
                remove_friend(member, friend)
                assert friend.pk not in current_network().friends_of(member.pk)
        connection.close()

    with ThreadPoolExecutor(len(members)) as pool:
        list(pool.map(write_and_read, members))
    assert_exact()
    block(*members[:2])
    unblock(*members[:2])
    assert_exact()


def test_warming_up_compiles_every_kernel_once():
    script = """
from numba.core.dispatcher import Dispatcher
from recommend.engine import tidaltrust, walks, precompile
precompile.compile_kernels()
for name, kernel in (vars(walks) | vars(tidaltrust)).items():
    if isinstance(kernel, Dispatcher) and name != "_merge":
        assert len(kernel.signatures) == 1, name
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
