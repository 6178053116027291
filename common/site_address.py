"""The site's address, for links that are made outside a request: by commands, and in messages."""

from pathlib import Path

from django.conf import settings

DEFAULT = "http://127.0.0.1:8000"


def remember_address(address: str) -> None:
    _file().write_text(address)


def site_address() -> str:
    return settings.SITE_URL or (_file().read_text() if _file().exists() else DEFAULT)


def _file() -> Path:
    return settings.DATA_DIR / "address"
