"""Feeds damaged data sets and backups to their readers, for a bounded time under a memory cap."""

import random
import resource
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.faults.sites import new_site
from tests.filmtrust.backups.scene import PLANT

SECONDS = 30
MEMORY_CAP = 2 << 30
ODDITIES = (
    *(character.encode() for character in '\0\r\n\t -.,#"٣\u2028\ufeff'),
    *(b"\xff", b"\xff\xfe", b"\xff" * 4, b"nan", b"inf", b"1e400", b"9" * 30, b"0" * 9999),
)


def fuzz_datasets(postgresql: bool) -> str:
    """Mutated data sets are read or refused."""
    return _in_a_site(postgresql, "datasets")


def fuzz_backups(postgresql: bool) -> str:
    """Mutated backups are restored, or refused with nothing changed."""
    return _in_a_site(postgresql, "backups")


def _in_a_site(postgresql: bool, target: str) -> str:
    with new_site(postgresql) as (site, _):
        site.run("migrate")
        call = f"fuzzing.{target}(fuzzing.Path('{site.folder}'))"
        return site.python(f"from benchmarks.faults import fuzzing; print({call})").strip()


def datasets(folder: Path) -> str:
    from recommend.engine.dataset import DatasetError, read_dataset

    files = {
        "ratings.txt": b"1 1 4\n1 2 0.5\n2 1 3.5\n3 2 2\n",
        "trust.txt": b"1 2 10\n2 3 1\n3 1 7\n",
        "reviews.txt": "1 1 Très *bien*\n2 1 No.\n".encode(),
    }

    def attempt(chance: random.Random) -> None:
        victim = chance.choice(list(files))
        for name, content in files.items():
            (folder / name).write_bytes(mutated(content, chance) if name == victim else content)
        dataset = read_dataset(folder)
        assert set(dataset.ratings.half_stars.tolist()) <= set(range(1, 9))
        assert set(dataset.edges.trust.tolist()) <= set(range(1, 11))
        assert not (dataset.edges.members == dataset.edges.friends).any()

    return fuzz(attempt, DatasetError)


def backups(folder: Path) -> str:
    from django.core.exceptions import ValidationError
    from django.core.management import call_command

    from accounts.models import Member
    from filmtrust.backups import archive
    from filmtrust.backups.site import back_up, restore

    backup, database = folder / "backup", folder / "database"
    exec(PLANT, {})
    back_up(backup)
    archive.unpack(backup, database)
    packed, inside = backup.read_bytes(), database.read_bytes()
    call_command("flush", interactive=False)

    def attempt(chance: random.Random) -> None:
        if chance.random() < 0.8:
            # Mostly the ZIP's headers, which its checksums do not cover.
            start, end = chance.choice([(0, 200), (-200, None), (0, None)])
            content = bytearray(packed)
            content[start:end] = mutated(packed[start:end], chance)
            backup.write_bytes(content)
        else:  # Damage from before the checksum was taken.
            content = bytearray(inside)
            for _ in range(chance.randint(1, 30)):
                content[chance.randrange(len(content))] = chance.randrange(256)
            database.write_bytes(content)
            archive.pack(database, backup)
        try:
            restore(backup)
        except ValidationError:
            assert not Member.objects.exists()
            raise
        call_command("flush", interactive=False)

    return fuzz(attempt, ValidationError)


def fuzz(attempt: Callable[[random.Random], None], refusal: type[Exception]) -> str:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    outcomes: Counter[str] = Counter()
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        seed = random.getrandbits(32)
        try:
            attempt(random.Random(seed))
            outcomes["accepted"] += 1
        except refusal:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
    return f"{outcomes['accepted']:,} accepted, {outcomes['refused']:,} refused, no crash"


def mutated(content: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(content) + 1)
        new = chance.choice([chance.choice(ODDITIES), chance.randbytes(1), b""])
        gone = chance.choice([0, len(new), len(new), chance.randrange(10), len(content)])
        content = content[:place] + new + content[place + gone :]
    return content
