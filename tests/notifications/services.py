"""A mail server and a chat service on loopback, and a way to run the worker's delivery."""

import email
import email.policy
import json
import socket
import ssl
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.db.models import F

from notifications.delivery.sending import deliver_next_chat, deliver_next_mail
from notifications.models import Channel, Delivery

MAIL_PASSWORD = "the password of the site"


def deliver():
    """Sends what is due within seconds, without waiting. A longer rest is left to run."""
    while True:
        soon = timedelta(seconds=6)
        Delivery.objects.filter(attempts=0).update(due_at=F("due_at") - soon)
        Channel.objects.filter(failures=0).update(rests_until=F("rests_until") - soon)
        if not (deliver_next_mail() | deliver_next_chat()):
            return


class MailServer:
    def __init__(self):
        self.received, self.refusals = [], {}

    def take(self):
        taken, self.received = self.received, []
        return taken

    def authenticate(self, server, session, envelope, mechanism, given):
        is_right = (given.login, given.password) == (b"site", MAIL_PASSWORD.encode())
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.raw = envelope.content.decode()
        self.received.append(mail)
        return "250 OK"


@pytest.fixture(scope="session")
def _certificates(tmp_path_factory):
    authority, path = trustme.CA(), tmp_path_factory.mktemp("mail") / "authority.pem"
    authority.cert_pem.write_to_path(path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context, path


@pytest.fixture
def mail_server(settings, monkeypatch, _certificates):
    """It takes mail only after STARTTLS and a password."""
    context, authority = _certificates
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = MailServer()
    controller = Controller(
        server,
        hostname="127.0.0.1",
        port=port,
        server_hostname="localhost",
        tls_context=context,
        require_starttls=True,
        auth_required=True,
        authenticator=server.authenticate,
    )
    controller.start()
    settings.SENDS_MAIL, settings.EMAIL_USE_TLS, settings.EMAIL_TIMEOUT = True, True, 10
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", MAIL_PASSWORD
    yield server
    controller.stop()


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append(
            SimpleNamespace(path=self.path, body=body, headers=self.headers)
        )
        status, headers, answer = self.server.answers.pop(0) if self.server.answers else OK
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(answer)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *arguments):
        pass


OK = (200, {}, b"ok")


@pytest.fixture
def chat_server():
    """It gives its `answers` in turn, each a status, headers and a body, and then says OK."""
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as server:
        server.received, server.answers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def silent_server():
    """It takes connections, and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def confirm_addresses(*members):
    for member in members:
        member.email, member.email_state = f"{member.username}@example.org", "verified"
        member.save()
