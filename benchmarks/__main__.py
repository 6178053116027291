"""Every figure of docs/performance.md, or one part: `make bench ARGS="pages --seed 1"`."""

import subprocess
import sys

EVERYTHING = [
    ["engine"],
    ["footprint"],
    ["prepared"],
    ["pages"],
    ["pages", "--database", "postgresql"],
    ["scaling"],
    ["scaling", "--database", "postgresql"],
]

for name, *arguments in [sys.argv[1:]] if sys.argv[1:] else EVERYTHING:
    print(f"\n{name}", *arguments, flush=True)
    if status := subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments]):
        sys.exit(status)
