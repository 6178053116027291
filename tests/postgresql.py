"""A throwaway PostgreSQL. `python -m tests.postgresql COMMAND…` runs a command against one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program_folder():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


class PostgreSQL:
    def __init__(self, *, durable=False, parent=None):
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="filmtrust-postgresql-", dir=parent))
        port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        self.options = f"-h 127.0.0.1 -p {port} -k {self.folder} -c fsync={durable}"

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-l", self.folder / "log", "-o", self.options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-m", mode)

    def _run(self, program, *arguments):
        command = [program_folder() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    with PostgreSQL() as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url}))
