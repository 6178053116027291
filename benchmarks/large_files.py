"""What the largest uploads cost a web process and the worker, on a throwaway SQLite site.

python -m benchmarks.large_files
"""

import os
import random
import resource
import time
from pathlib import Path

import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
django.setup()

from django.core.files.uploadedfile import SimpleUploadedFile  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402

from filmtrust.server.memory import give_back_memory  # noqa: E402
from movies.catalogue.starter import load_starter_films  # noqa: E402
from movies.imports.preview_jobs import prepare_preview  # noqa: E402
from tests import cast  # noqa: E402
from tests.movies.imports import samples  # noqa: E402


def ratings(rows, films):
    chance = random.Random(rows)
    lines = (
        f"20{chance.randint(10, 25)}-01-{chance.randint(10, 28)},Invented {number % films},2000,"
        f"https://boxd.it/{number % films},{chance.randint(1, 10) / 2}\n"
        for number in range(rows)
    )
    return (samples.RATINGS + "".join(lines)).encode()


def measure(name, function, *arguments):
    start = time.process_time()
    function(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1_024 / 1e6
    now = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
    seconds = time.process_time() - start
    print(f"{name}: {seconds:.2f} processor seconds, peak so far {peak:.0f} MB, now {now:.0f} MB")


def main():
    setup_test_environment()
    call_command("migrate", verbosity=0)
    load_starter_films()
    member = cast.member("alice")
    client = cast.signed_in(member)

    def preview(content):
        response = client.post("/imports/", {"file": SimpleUploadedFile("a", content)}, follow=True)
        assert response.status_code == 200

    def job():
        prepare_preview.call(member.imports.latest("pk").pk)

    measure("Warming up", preview, ratings(10, 10))
    measure("5,000 rows, in the requests", preview, ratings(5_000, 5_000))
    blank = samples.zipped(dict.fromkeys((f"{n}.csv" for n in range(50)), "\n" * 1_990_000))
    measure("A ZIP of blank lines, in the requests", preview, blank)
    measure("A ZIP of blank lines, in the job", job)
    measure("200,000 rows, in the requests", preview, ratings(200_000, 50_000))
    measure("200,000 rows of 50,000 films, in the job", job)
    measure("The worker then gives its memory back", give_back_memory)
    url = member.imports.latest("pk").get_absolute_url()
    measure("200,000 rows, showing the preview", client.get, url)
    assert "50,000" in client.get(url).text


if __name__ == "__main__":
    main()
