"""Asking the site for everything, and leaving it as it was."""

import io
import re
import zipfile
from contextlib import contextmanager

from django.db import transaction

_TOKENS = re.compile(
    r'(?<=name="csrfmiddlewaretoken" value=")\w+'
    r'|(?<=name="key" value=")\w+'
    r"|(?<=data:image/svg\+xml;base64,)[\w+/=]+"  # A new two-factor secret, as a QR code,
    r"|\b[A-Z2-7]{32}\b"  # and spelled out.
    r'|(?<="challenge": ")[\w-]+'
)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def body(response):
    if response.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(response.content))
        return "".join(archive.read(name).decode() for name in archive.namelist())
    return _TOKENS.sub("", response.text)


def walk(client, addresses):
    """What every address answers, as text. It includes the export, which takes a POST."""
    with undone():
        responses = {address: client.get(address) for _, address in addresses}
        responses["POST /export/"] = client.post("/export/")
    return {
        address: f"{response.status_code} {response.get('Location', '')}\n{body(response)}"
        for address, response in responses.items()
    }
