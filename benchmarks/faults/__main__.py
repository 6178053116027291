import argparse
from itertools import product

from benchmarks.faults.fuzz_imports import fuzz_imports
from benchmarks.faults.fuzzing import fuzz_backups, fuzz_datasets
from benchmarks.faults.outages import crowd, full_disk, kills, restart
from benchmarks.faults.stalls import stalls

BOTH = ("sqlite", "postgresql")
RUNS = {
    "kills": (kills, BOTH),
    "restart": (restart, ["postgresql"]),
    "full-disk": (full_disk, BOTH),
    "crowd": (crowd, BOTH),
    "stalls": (stalls, BOTH),
    "fuzz-datasets": (fuzz_datasets, ["sqlite"]),
    "fuzz-imports": (fuzz_imports, BOTH),
    "fuzz-backups": (fuzz_backups, BOTH),
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
parser.add_argument("runs", nargs="*", help=f"any of {', '.join(RUNS)}; default: all")
parser.add_argument("--database", choices=BOTH, help="default: both")
parser.add_argument("--share", type=float, default=1, help="of the full crowd and stalls: 0.1")
options = parser.parse_args()
if unknown := set(options.runs) - set(RUNS):
    parser.error(f"there is no run {unknown.pop()}")

for name, database in product(options.runs or RUNS, BOTH):
    run, databases = RUNS[name]
    if database in databases and options.database in (None, database):
        scale = [options.share] if run in (crowd, stalls) else []
        print(f"{name} on {database}: {run(database == 'postgresql', *scale)}", flush=True)
