"""Members who read and write, and a ledger of what the site promised them."""

import json
import random
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.serving import PASSWORD, Site, post

FILMS_FOUGHT_OVER = 5
MEMBERS = 500
SPARE_MEMBERS = 100

STORED = """
import json
from benchmarks.faults.invariants import check_storage

ratings = Rating.objects.values_list("member__username", "film", "half_stars")
trust = Friendship.objects.values_list("member__username", "friend__username", "trust")
stored = {f"{name} /films/{film}/rate/": half_stars / 2 for name, film, half_stars in ratings}
stored |= {f"{name} /members/{friend}/trust/": value for name, friend, value in trust}

check_storage()
print(json.dumps(stored))
"""


def checked_contents(site: Site) -> dict[str, float]:
    """Every rating and trust value, by writer and path. Fails if the database is inconsistent."""
    return json.loads(site.python(STORED))


class Traffic:
    """Fills an empty site with a synthetic club. Each client is a different member of it."""

    def __init__(self, site: Site, clients: int) -> None:
        self.site = site
        site.run("make_dataset", site.folder / "club", "--members", MEMBERS)
        site.run("load_dataset", site.folder / "club", "--password", PASSWORD)
        listing = "print(*{}.objects.order_by('pk').values_list('{}', flat=True))"
        names = site.python(listing.format("Member", "username")).split()
        # The ledger never names the spare members, so a run may suspend or delete them.
        self.members, self.spare = names[:-SPARE_MEMBERS], names[-SPARE_MEMBERS:]
        self.films = site.python(listing.format("Film", "pk")).split()
        self.cookies = site.session_cookies(self.members[:clients])
        # What may be stored: the last acknowledged value, or any later one that got no answer.
        self.allowed: dict[str, set[float]] = {}
        self.outcomes: Counter[str] = Counter()
        self._counting = threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.cookies)) as pool:
            clients = [pool.submit(self._browse, n, stop) for n in range(len(self.cookies))]
            try:
                yield
            finally:
                stop.set()
        for client in clients:
            client.result()

    def verify(self) -> None:
        stored = checked_contents(self.site)
        lost = [key for key, values in self.allowed.items() if stored.get(key) not in values]
        assert not lost, f"Acknowledged writes were lost: {lost}"

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {what}" for what, count in self.outcomes.most_common())
        return f"{counts}; no acknowledged write lost"

    def _browse(self, number: int, stop: threading.Event) -> None:
        me, client = self.members[number], self.site.visitor(cookies=self.cookies[number])
        others = [name for name in self.members if name != me]
        while not stop.is_set():
            # Half the time a few films, so that clients fight over the same rows.
            film = random.choice(self.films[: random.choice((FILMS_FOUGHT_OVER, None))])
            other = random.choice(others)
            pages = (f"/films/{film}/", f"/films/{film}/", f"/members/{other}/", "/")
            try:
                self._read(client, random.choice(pages))
                if random.random() < 0.7:
                    stars = random.randint(1, 8) / 2
                    self._write(client, me, f"/films/{film}/rate/", stars=stars)
                else:
                    self._write(client, me, f"/members/{other}/trust/", trust=random.randint(1, 10))
            except httpx.TransportError:
                self._count("unanswered")
                stop.wait(0.2)

    def _read(self, client: httpx.Client, path: str) -> None:
        self._judge(client.get(path), 200, "reads")

    def _write(self, client: httpx.Client, me: str, path: str, **field: float) -> None:
        key, (value,) = f"{me} {path}", field.values()
        self.allowed.get(key, set()).add(value)
        if self._judge(post(client, path, **field), 302, "writes"):
            self.allowed[key] = {value}

    def _judge(self, response: httpx.Response, success: int, what: str) -> bool:
        is_error_page = response.status_code == 500 and "The projector jammed" in response.text
        assert is_error_page or response.status_code == success, f"{response} {response.url}"
        assert "/login/" not in response.headers.get("Location", ""), "Signed out"
        self._count("error pages" if is_error_page else what)
        return not is_error_page

    def _count(self, outcome: str) -> None:
        with self._counting:
            self.outcomes[outcome] += 1
