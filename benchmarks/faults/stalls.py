"""One member does the costliest things that the limits allow, while another is timed."""

import io
import os
import random
import re
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from benchmarks.faults.sites import inside, new_site
from benchmarks.footprint import megabytes
from tests.serving import PASSWORD, Site, post, upload, wait_for
from tests.slow_clients import UNFINISHED, stopped_clients, upload_slowly

MOST_SECONDS = 2
MOST_SECONDS_FOR_HALF_SENT = 1
RATINGS = "Date,Name,Year,Letterboxd URI,Rating\n"


def stalls(postgresql: bool, share: float = 1) -> str:
    """`share` scales every size, for a quick look."""
    with new_site(postgresql) as (site, _):
        scene, too_slow = Scene(site, share), []
        for act in scene.acts():
            start = time.monotonic()
            with scene.bystander() as waits:
                remark = act() or ""
            most = MOST_SECONDS_FOR_HALF_SENT if act == scene.half_sent_posts else MOST_SECONDS
            print(
                f"  {act.__name__:<22}slowest of {len(waits):>4}: {max(waits):.2f} s (< {most})"
                f"  in {time.monotonic() - start:.0f} s  {remark}",
                flush=True,
            )
            if max(waits) >= most:
                too_slow.append(act.__name__)
        inside(site, "invariants", "check_everything")
        assert "ERROR" not in site.log, site.log[-5000:]
        assert not too_slow, f"Another member waited too long during {', '.join(too_slow)}"
        return "nobody waited too long, and every invariant holds"


class Scene:
    """Member u0 is the heavy one."""

    def __init__(self, site: Site, share: float) -> None:
        self.site, self.share, self.films = site, share, int(50_000 * share)
        data = site.folder / "club"
        site.run("make_dataset", data, "--members", 100)
        with (data / "ratings.txt").open("a") as file:
            file.writelines(f"0 {film} {(film % 8 + 1) / 2}\n" for film in range(1, self.films + 1))
        site.run("load_dataset", data, "--public", "--password", PASSWORD)
        self.review = int(inside(site, "heavy_member", "furnish", "u0", int(5_000 * share)))
        cookies = site.session_cookies(["u0", "u1", "u2", "u3"])
        self.heavy, self.other, self.moderator, self.importer = (
            site.visitor(cookies=each) for each in cookies
        )
        site.start()

    def acts(self) -> list[Callable[[], str | None]]:
        return [
            self.nothing, self.long_markdown, self.half_sent_posts, self.slow_upload,
            self.large_preview, self.blank_zip, self.heavy_export, self.foaf_crawl,
            self.long_thread, self.merges_during_import, self.large_undo, self.heavy_deletion,
        ]  # fmt: skip

    @contextmanager
    def bystander(self) -> Iterator[list[float]]:
        """Reads, rates and trusts, each time on a new connection, as a newcomer would."""
        waits, stop = [], threading.Event()
        self.other.headers["Connection"] = "close"
        steps = [
            lambda: self.other.get("/films/1/", follow_redirects=True),
            lambda: post(self.other, "/films/1/rate/", stars=random.randint(1, 8) / 2),
            lambda: self.other.get("/"),
            lambda: post(self.other, "/members/u2/trust/", trust=random.randint(1, 10)),
        ]

        def browse() -> None:
            while len(waits) < len(steps) or not stop.wait(0.1):
                start = time.monotonic()
                _ok(steps[len(waits) % len(steps)]())
                waits.append(time.monotonic() - start)

        with ThreadPoolExecutor(1) as pool:
            browsing = pool.submit(browse)
            try:
                yield waits
            finally:
                stop.set()
        browsing.result()

    def nothing(self) -> str:
        time.sleep(3)
        return self._memory()

    def long_markdown(self) -> str:
        text = f"[a]: {'😀' * 10_000}\n\n{'[a]' * 3_300}"
        for _ in range(7):
            _ok(post(self.heavy, "/films/2/review/", text=text))
        size = len(_ok(self.heavy.get("/films/2/", follow_redirects=True)).content)
        assert size < 3_000_000, size
        return f"a page of {size // 1000} KB; {self._memory()}"

    def half_sent_posts(self) -> None:
        for sent in UNFINISHED.values():
            with stopped_clients(self.site, sent):
                time.sleep(max(1, 5 * self.share))

    def slow_upload(self) -> str:
        """An export of nearly 100 MB, for longer than a silent connection is kept."""
        content = io.BytesIO(_ok(post(self.importer, "/export/")).content)
        with zipfile.ZipFile(content, "a") as archive:
            archive.writestr("padding.bin", os.urandom(int(99_000_000 * self.share)))
        sent = upload_slowly(self.importer, "/imports/", content.getvalue(), 70 * self.share)
        self._preview(sent, 'name="start"')
        return f"{content.getbuffer().nbytes // 10**6} MB; {self._memory()}"

    def large_preview(self) -> str:
        count = int(200_000 * self.share)
        rows = (f"2020-01-01,Invented {n % self.films},2000,,{n % 5 + 1}\n" for n in range(count))
        sent = upload(self.importer, "/imports/", (RATINGS + "".join(rows)).encode())
        self._preview(sent, 'name="start"')
        time.sleep(2)
        return self._memory()

    def blank_zip(self) -> None:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(50):
                archive.writestr(f"{number}.csv", "\n" * 1_990_000)
        self._preview(upload(self.importer, "/imports/", content.getvalue()), "2,000,000")

    def heavy_export(self) -> str:
        response = _ok(post(self.heavy, "/export/"))
        if response.is_redirect:
            self._watch(self.heavy, "/export/", 'name="ready"')
            response = _ok(post(self.heavy, "/export/", ready="on"))
        ratings = zipfile.ZipFile(io.BytesIO(response.content)).read("ratings.csv")
        assert ratings.count(b"\n") > self.films
        return self._memory()

    def foaf_crawl(self) -> str:
        crawler, page, found, largest = self.site.visitor(), 1, set(), 0
        while page:
            text = _ok(crawler.get(f"/members/u0/foaf.rdf?page={page}")).text
            found |= set(re.findall(r"/films/(\d+)/#film", text))
            largest = max(largest, len(text))
            page = page + 1 if f"?page={page + 1}" in text else 0
        assert len(found) == self.films, len(found)
        return f"the largest page has {largest // 1000} KB"

    def long_thread(self) -> None:
        for _ in range(5):
            _ok(post(self.importer, f"/reviews/{self.review}/comment/", text="And another."))
            _ok(self.heavy.get("/notifications/"))
            _ok(self.heavy.get(f"/reviews/{self.review}/"))

    def merges_during_import(self) -> str:
        """The merged films are among those that the import has matched."""
        films = range(self.films // 2, self.films // 2 + max(500, self.films // 10))
        rows = (f"2020-01-01,Film {film},,,{film % 5 + 1}\n" for film in films)
        sent = upload(self.importer, "/imports/", (RATINGS + "".join(rows)).encode())
        path, merged = self._preview(sent, 'name="start"'), 0
        with ThreadPoolExecutor(1) as pool:
            importing = pool.submit(self._import, path)
            for film in films[:-1:2][::-1]:
                _ok(post(self.moderator, f"/admin/merge/{film}/into/{film + 1}/"))
                merged += 1
                if importing.done():
                    break
        importing.result()
        return f"{merged} merges"

    def large_undo(self) -> None:
        """The second file names directors, which its Undo then takes out of the catalogue."""
        numbers = range(self.films // 8)
        for director in ("", "Ann Invented"):
            rows = "".join(f"Undone {number},2000,{director},7\n" for number in numbers)
            file = f"Title,Year,Directors,Rating10\n{rows}".encode()
            path = self._preview(upload(self.importer, "/imports/", file), 'name="start"')
            self._import(path)
        assert "Undone" in self.importer.get("/films/?director=Ann+Invented").text
        _ok(post(self.importer, f"{path}undo/"))
        inside(self.site, "invariants", "wait_for_jobs")
        assert "Undone" not in self.importer.get("/films/?director=Ann+Invented").text

    def heavy_deletion(self) -> None:
        """Meanwhile a member keeps writing to what is being erased."""
        with ThreadPoolExecutor(1) as pool:
            deleting = pool.submit(self._delete)
            while not deleting.done():
                for path, fields in {
                    f"/reviews/{self.review}/comment/": {"text": "Too late?"},
                    f"/reviews/{self.review}/like/": {},
                    "/members/u0/trust/": {"trust": 5},
                }.items():
                    assert post(self.importer, path, **fields).status_code < 500, path
                time.sleep(0.2)
        deleting.result()

    def _delete(self) -> None:
        _ok(post(self.heavy, "/settings/delete/", password=PASSWORD))
        assert self.moderator.get("/members/u0/").status_code == 404
        inside(self.site, "invariants", "wait_for_jobs")

    def _import(self, path: str) -> None:
        _ok(post(self.importer, path, start="on"))
        inside(self.site, "invariants", "wait_for_jobs")

    def _preview(self, sent: httpx.Response, words: str) -> str:
        if sent.is_redirect:
            self._watch(self.importer, sent.headers["Location"], words)
        else:
            assert words in sent.text, sent
        return sent.headers.get("Location", "")

    def _watch(self, client: httpx.Client, path: str, words: str) -> None:
        def is_ready() -> bool:
            time.sleep(1.5)  # As the page does, which stays within the limit on previews.
            return words in _ok(client.get(path)).text

        wait_for(is_ready, seconds=600 * self.share + 60)

    def _memory(self) -> str:
        sizes = sorted(round(megabytes(pid)) for pid in self.site.children())
        return f"processes of {', '.join(map(str, sizes))} MB"


def _ok(response: httpx.Response) -> httpx.Response:
    assert response.status_code < 400, f"{response.url}: {response}"
    assert "/login/" not in response.headers.get("Location", ""), "Signed out"
    return response
