"""Asking the site for everything, and leaving it as it was.

A new URL is walked once `Scene.addresses` can fill in its parameters, and a query string once it
is in `scene.QUERIES`. Whatever is not the answer to a GET, such as a mail, goes in `OUTPUTS`.
"""

import io
import re
import zipfile
from contextlib import contextmanager

from django.db import transaction

from tests.site import messages

_TOKENS = re.compile(
    r'(?<=name="csrfmiddlewaretoken" value=")\w+'
    r'|(?<=name="key" value=")\w+'
    r"|(?<=data:image/svg\+xml;base64,)[\w+/=]+"  # A new two-factor secret, as a QR code,
    r"|\b[A-Z2-7]{32}\b"  # and spelled out.
    r'|(?<="challenge": ")[\w-]+'
)
_VOLATILE_HEADERS = {"Content-Length", "Expires", "Last-Modified"}

# Each takes a client, whose `member` is None for a visitor, and returns text.
# What it writes is rolled back.
OUTPUTS = {
    "POST /export/": lambda client: answer(client.post("/export/")),
    "mail": messages.mail,
    "chat": messages.chat,
    "calendar": messages.calendar,
}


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


def answer(response):
    """The status, the address redirected to, the other headers and the body."""
    headers = {name: value for name, value in response.items() if name not in _VOLATILE_HEADERS}
    return f"{response.status_code} {response.get('Location', '')}\n{headers}\n{body(response)}"


def walk(client, addresses):
    """Everything that the site tells the client's member, as text, by address or `OUTPUTS` name."""
    with undone():
        told = {address: answer(client.get(address)) for _, address in addresses}
        return told | {name: produce(client) for name, produce in OUTPUTS.items()}
