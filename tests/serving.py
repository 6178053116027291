"""A real `filmtrust serve`, for tests, fault runs and benchmarks.

with Site() as site:
    site.run("load_dataset", folder, "--password", PASSWORD)
    site.start()
    post(site.sign_in("u1"), "/films/7/rate/", stars=3)
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg2

from tests.postgresql import free_port

PASSWORD = "a-long-test-password"
ROOT = Path(__file__).resolve().parent.parent


class Site:
    """Has its own data folder and, given a PostgreSQL server's URL, its own database there.

    `server` defaults to DATABASE_URL, and "" means SQLite. Other keywords go in the environment.
    """

    def __init__(self, server=None, *, port=None, **variables):
        self._cleanup = ExitStack()
        self.folder = Path(tempfile.mkdtemp(prefix="filmtrust-site-"))
        self._cleanup.callback(shutil.rmtree, self.folder)
        self.data_dir = Path(variables.get("FILMTRUST_DATA_DIR", self.folder / "data"))
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        if server is None:
            server = os.environ.get("DATABASE_URL", "")
        self.environment = {
            "NUMBA_CACHE_DIR": str(ROOT / ".numba_cache"),
            **{name: value for name, value in os.environ.items() if "FILMTRUST" not in name},
            "FILMTRUST_DATA_DIR": str(self.data_dir),
            "DATABASE_URL": server and self._new_database(server),
            **variables,
        }

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self._cleanup:
            self.stop(signal.SIGKILL)

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            self.command(*arguments),
            env=self.environment,
            capture_output=True,
            text=True,
            **options,
        )
        assert not (check and done.returncode), done.stderr
        return done

    def python(self, code):
        """Runs code inside the site, with its models imported, and returns what it prints."""
        return self.run("shell", "--command", code, "--verbosity", 1).stdout.partition("\n\n")[2]

    def launch(self, *arguments):
        with (self.folder / "log").open("a") as log:
            command = self.command("serve", "--port", self.port, *arguments)
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def start(self, *arguments):
        self.launch(*arguments)
        return self.wait_until_up()

    def wait_until_up(self):
        def is_up():
            assert self.process.poll() is None, self.log
            return self.health() == 200

        wait_for(is_up, seconds=600)
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process:
            self.process.send_signal(how)
            return self.process.wait(30)
        return None

    def health(self):
        with suppress(httpx.TransportError), self._client() as client:
            return client.get("/healthz").status_code
        return None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def children(self):
        listing = ["pgrep", "--parent", str(self.process.pid)]
        return [int(pid) for pid in subprocess.run(listing, capture_output=True).stdout.split()]

    def visitor(self, **options):
        return self._cleanup.enter_context(closing(self._client(**options)))

    def sign_in(self, name, password=PASSWORD):
        """Through the form, which allows only so many sign-ins a minute."""
        client = self.visitor()
        client.get("/accounts/login/")
        response = post(client, "/accounts/login/", login=name, password=password)
        assert response.status_code == 302, f"{name} could not sign in: {response.status_code}"
        return client

    def session_cookies(self, names):
        """For each member, the cookies of a new session: `site.visitor(cookies=…)`."""
        keys = self.python(f"""
import json
from django.test import Client
sessions = {{}}
for member in Member.objects.filter(username__in={list(names)!r}):
    client = Client()
    client.force_login(member)
    sessions[member.username] = client.session.session_key
print(json.dumps(sessions))
""")
        sessions = json.loads(keys)
        return [{"sessionid": sessions[name], "csrftoken": "c" * 32} for name in names]

    def _client(self, **options):
        # Plain HTTP on loopback: loading certificates would only slow each new client.
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False, **options)

    def _new_database(self, server):
        name = f"filmtrust_{uuid.uuid4().hex}"
        _execute(server, f"CREATE DATABASE {name}")
        self._cleanup.callback(_execute, server, f"DROP DATABASE {name} WITH (FORCE)")
        return urlsplit(server)._replace(path=f"/{name}").geturl()


def post(client, path, **fields):
    return client.post(path, data=fields | _csrf_field(client))


def upload(client, path, content):
    return client.send(upload_request(client, path, content))


def upload_request(client, path, content):
    files = {"file": ("file", content)}
    return client.build_request("POST", path, data=_csrf_field(client), files=files)


def _csrf_field(client):
    tokens = [cookie.value for cookie in client.cookies.jar if cookie.name == "csrftoken"]
    return {"csrfmiddlewaretoken": tokens[-1]}


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds"
        time.sleep(0.05)
    return outcome


def _execute(server, statement):
    with closing(psycopg2.connect(server)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)
