"""What ten times the data costs each command, in time and in peak memory.

python -m benchmarks.scaling [--members N] [--seed S] [--database sqlite|postgresql]
"""

import os
import subprocess
import time

from benchmarks.options import database_server, parse_options
from tests.serving import Site

FETCH_FOAF = """
from django.test import Client
assert Client(SERVER_NAME="localhost").get("/members/u0/foaf.rdf").status_code == 200
"""


def cost(site: Site, *arguments: object) -> tuple[float, float]:
    """Seconds and megabytes of one run of the command."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(site.command(*arguments), env=site.environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def costs(server: str, members: int, heavy: int, seed: int) -> dict[str, tuple[float, float]]:
    """Member 0 has `heavy` ratings."""
    with Site(server) as site:
        data = site.folder / "dataset"
        site.run("make_dataset", data, "--members", members, "--seed", seed)
        with (data / "ratings.txt").open("a") as file:
            file.writelines(f"0 {film} {(film % 8 + 1) / 2}\n" for film in range(1, heavy + 1))
        site.run("migrate")
        commands = {
            "load_dataset": ["load_dataset", data, "--public"],
            "refit": ["shell", "-c", "from recommend.refitting import refit; refit()"],
            "evaluate": ["evaluate", data],
            "export": ["export_history", "u0", site.folder / "export.zip"],
            "FOAF": ["shell", "-c", FETCH_FOAF],
            "backup": ["backup", site.folder / "backup"],
        }
        return {name: cost(site, *command) for name, command in commands.items()}


def main() -> None:
    options = parse_options(__doc__, members=20_000)
    print(f"From {options.members // 10:,} to {options.members:,} members, on {options.database}")
    with database_server(options.database) as server:
        costs(server, 20, 10, options.seed)  # Compiles the kernels.
        floor = costs(server, 20, 10, options.seed)
        small = costs(server, options.members // 10, 1_000, options.seed)
        large = costs(server, options.members, 10_000, options.seed)
    for name, (seconds, megabytes) in large.items():
        start_up = floor[name][0]
        beyond = (seconds - start_up) / max(small[name][0] - start_up, 0.01)
        print(
            f"{name:<14} time {seconds / small[name][0]:4.1f} ({beyond:4.1f} beyond start-up)"
            f"  memory {megabytes / small[name][1]:4.1f}  (<= 12)"
            f"  ({seconds:.1f} s, {megabytes:.0f} MB)"
        )


if __name__ == "__main__":
    main()
