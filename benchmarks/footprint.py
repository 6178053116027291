"""How small a small site is: the wait for its first page, and its idle memory (Linux only).

python -m benchmarks.footprint
"""

import re
import time
from pathlib import Path

from tests.serving import Site

IDLE_SECONDS = 3


def megabytes(pid: int) -> float:
    """The proportional set size, which counts a page that processes share only once."""
    return int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


def main() -> None:
    with Site("") as site:
        del site.environment["NUMBA_CACHE_DIR"]
        for which in ("First", "Later"):
            start = time.perf_counter()
            assert site.start().visitor().get("/").status_code == 200
            seconds = time.perf_counter() - start
            time.sleep(IDLE_SECONDS)
            processes = [site.process.pid, *site.children()]
            memory = f"{sum(map(megabytes, processes)):.0f} MB in {len(processes)} processes"
            print(f"{which} start: {seconds:.1f} s to the first page, then idle at {memory}")
            site.stop()


if __name__ == "__main__":
    main()
