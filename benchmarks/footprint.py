"""How small a small site is: the wait for its first page, and its idle memory (Linux only).

python -m benchmarks.footprint

Run it with no other Python on the machine: one that shares a library takes over part of its size.
"""

import re
import time
from pathlib import Path

from tests.serving import Site

IDLE_SECONDS = 3


def megabytes(pid: int, kind: str = "Pss") -> float:
    """The proportional set size, which counts a page that processes share only once."""
    sizes = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"{kind}:\s+(\d+)", sizes)[1]) / 1024


def main() -> None:
    with Site("") as site:
        start = time.perf_counter()
        site.run("--help")
        print(f"filmtrust --help: {time.perf_counter() - start:.2f} s (<= 0.5)")
        del site.environment["NUMBA_CACHE_DIR"]
        for which in ("First", "Later"):
            start = time.perf_counter()
            assert site.start().visitor().get("/").status_code == 200
            seconds = time.perf_counter() - start
            time.sleep(IDLE_SECONDS)
            processes = [site.process.pid, *site.children()]
            memory = f"{sum(map(megabytes, processes)):.0f} MB in {len(processes)} processes"
            files = sum(megabytes(pid, "Pss_File") for pid in processes)
            print(f"{which} start: {seconds:.1f} s to the first page, then idle at {memory}")
            print(f"  (<= 250), of which {files:.0f} MB are files that the system can drop")
            site.stop()


if __name__ == "__main__":
    main()
