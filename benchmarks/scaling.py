"""What ten times the data costs each command, in time and in peak memory, beyond start-up.

python -m benchmarks.scaling [--members N] [--seed S] [--database sqlite|postgresql]
"""

import json

from benchmarks.options import database_server, parse_options
from tests.serving import Site


def costs(server: str, members: int, heavy: int, seed: int) -> dict[str, list[float]]:
    """Seconds and megabytes for each command. Member 0 has `heavy` ratings."""
    with Site(server) as site:
        data = site.folder / "dataset"
        site.run("make_dataset", site.folder / "tiny", "--members", 20)
        site.run("make_dataset", data, "--members", members, "--seed", seed)
        with (data / "ratings.txt").open("a") as file:
            file.writelines(f"0 {film} {(film % 8 + 1) / 2}\n" for film in range(1, heavy + 1))
        site.run("migrate")
        imports = "import json; from benchmarks.costs import measure_commands"
        measured = f"measure_commands({str(site.folder)!r})"
        return json.loads(site.python(f"{imports}; print(json.dumps({measured}))"))


def main() -> None:
    options = parse_options(__doc__, members=20_000)
    print(f"From {options.members // 10:,} to {options.members:,} members, on {options.database}")
    with database_server(options.database) as server:
        small = costs(server, options.members // 10, 1_000, options.seed)
        large = costs(server, options.members, 10_000, options.seed)
    for name, (seconds, megabytes) in large.items():
        print(
            f"{name:<14} time {seconds / small[name][0]:4.1f}"
            f"  memory {megabytes / small[name][1]:4.1f}  (<= 12)"
            f"  ({seconds:.1f} s, {megabytes:.0f} MB)"
        )


if __name__ == "__main__":
    main()
