"""Reads the operator's environment variables. A wrong one is named, and never repeated back."""

import atexit
import os
import re
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from django.http.request import split_domain_port

# PostgreSQL's own defaults suit long reports on spinning disks. With them it reads every friendship
# to find one busy member's, and spends longer compiling a page's query than running it.
POSTGRESQL_OPTIONS = {"connect_timeout": 10, "options": "-c random_page_cost=1.1 -c jit=off"}
WEB_PORTS = {"http": 80, "https": 443}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
MAIL_PORTS = {"smtp": 587, "smtps": 465, "smtp+insecure": 25}

# Not a variable, so that no setting can put the demo's one-click sign-in on a real site.
is_demo = False


def enter_demo() -> None:
    """Cuts this process off from the real site's data and secrets. Call it before settings load."""
    global is_demo
    is_demo = True
    os.environ["FILMTRUST_DATA_DIR"] = str(_data_path() / "demo")
    for name in (
        "DATABASE_URL",
        "FILMTRUST_SECRET_KEY",
        "FILMTRUST_EMAIL_URL",
        "FILMTRUST_OIDC_URL",
    ):
        os.environ.pop(name, None)


def enter_without_site() -> None:
    """For a command that uses the data folder only as a cache, and so can do without one."""
    try:
        data_dir()
    except ImproperlyConfigured:
        if text("FILMTRUST_DATA_DIR"):
            raise
        os.environ["FILMTRUST_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="filmtrust-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int, most: int) -> int:
    value = text(name) or str(default)
    if value not in map(str, range(most + 1)):
        raise ImproperlyConfigured(f"{name} must be a whole number from 0 to {most}.")
    return int(value)


def data_dir() -> Path:
    folder = _data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"can’t write to {folder} ({error.strerror})"
        raise ImproperlyConfigured(f"FILMTRUST_DATA_DIR: {problem}.") from error
    return folder


def secret_key(folder: Path) -> str:
    source = "FILMTRUST_SECRET_KEY"
    key = text(source)
    if not key:
        source = str(folder / "secret-key")
        key = _stored_key(Path(source))
    if len(key) < 50 or len(set(key)) < 5:
        raise ImproperlyConfigured(f"{source} must hold at least 50 random characters.")
    return key


def site_url() -> str:
    """Spelt as a browser spells its Origin header, or empty."""
    example = "https://films.example.org, with no path"
    url = _url("FILMTRUST_URL", WEB_PORTS, example)
    if url is None:
        return ""
    host, _ = split_domain_port(url.netloc)
    if not host or url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured(f"FILMTRUST_URL must look like {example}.")
    port = "" if url.port in (None, WEB_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def postgresql() -> dict[str, Any] | None:
    if not (address := text("DATABASE_URL")):
        return None
    with suppress(ValueError):
        database = dj_database_url.parse(address, conn_max_age=None)
        if database["ENGINE"] == "django.db.backends.postgresql" and database["NAME"]:
            return {**database, "OPTIONS": {**POSTGRESQL_OPTIONS, **database.get("OPTIONS", {})}}
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name, with any punctuation in "
        "the password percent-encoded. Unset it to use SQLite."
    )


def mail_server() -> dict[str, Any] | None:
    url = _url("FILMTRUST_EMAIL_URL", MAIL_PORTS, "smtp://user:password@mail.example.org:587")
    if url is None:
        return None
    encrypted_at_once = url.scheme == "smtps" or (url.scheme, url.port) == ("smtp", 465)
    return {
        "host": url.hostname,
        "port": url.port or MAIL_PORTS[url.scheme],
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "ssl": encrypted_at_once,
        # A relay on this machine has no certificate to offer, and needs none.
        "starttls": url.scheme == "smtp" and not encrypted_at_once and url.hostname not in LOOPBACK,
    }


def mail_sender(default: str) -> str:
    if not (address := text("FILMTRUST_EMAIL_FROM")):
        return default
    try:
        validate_email(address)
    except ValidationError:
        raise ImproperlyConfigured("FILMTRUST_EMAIL_FROM must be an e-mail address.") from None
    return address


def sign_on() -> dict[str, Any] | None:
    url = _url("FILMTRUST_OIDC_URL", WEB_PORTS, "https://login.example.org/realms/home")
    if url is None:
        return None
    # Only the certificate proves that an answer comes from the provider.
    if url.scheme != "https" and url.hostname not in LOOPBACK:
        raise ImproperlyConfigured("FILMTRUST_OIDC_URL must start with https://.")
    for name in ("FILMTRUST_OIDC_CLIENT_ID", "FILMTRUST_OIDC_SECRET"):
        if not text(name):
            raise ImproperlyConfigured(f"{name} must be set along with FILMTRUST_OIDC_URL.")
    return {
        "url": url.geturl().rstrip("/"),
        "client_id": text("FILMTRUST_OIDC_CLIENT_ID"),
        "secret": text("FILMTRUST_OIDC_SECRET"),
        "name": text("FILMTRUST_OIDC_NAME") or url.hostname,
        "admits": bool(number("FILMTRUST_OIDC_ADMITS", default=0, most=1)),
    }


def web_address(name: str, default: str) -> str:
    url = _url(name, WEB_PORTS, default)
    return url.geturl() if url else default


def token(name: str) -> str:
    if not re.fullmatch(r"[\w.-]*", text(name), re.ASCII):
        raise ImproperlyConfigured(f"{name} must be the token alone, with no spaces or quotes.")
    return text(name)


def _data_path() -> Path:
    try:
        named = text("FILMTRUST_DATA_DIR") or platformdirs.user_data_dir("filmtrust")
        return Path(named).expanduser().absolute()
    except RuntimeError as error:
        problem = "there is no home folder, so set it to a full path"
        raise ImproperlyConfigured(f"FILMTRUST_DATA_DIR: {problem}.") from error


def _stored_key(path: Path) -> str:
    try:
        if not path.exists():
            # A link appears whole or not at all, and the first of two racing processes wins.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    path.hardlink_to(draft.name)
        return path.read_text(errors="replace").strip()
    except OSError as error:
        problem = f"can’t use {path} ({error.strerror})"
        raise ImproperlyConfigured(f"FILMTRUST_DATA_DIR: {problem}.") from error


def _url(name: str, schemes: dict[str, int], example: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0:
            return url
    raise ImproperlyConfigured(f"{name} must look like {example}.")
