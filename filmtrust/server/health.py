"""The outermost middleware, which runs before the checks on host and scheme."""

from tempfile import TemporaryFile

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.models import Member
from common.http import Handler
from filmtrust.database.connections import drop_dead_connection


def health_middleware(get_response: Handler) -> Handler:
    """Answers /healthz at any address, since health checks come from loopback in plain HTTP."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        drop_dead_connection()
        return _health() if request.path == "/healthz" else get_response(request)

    return respond


def _health() -> HttpResponse:
    fault = _fault()
    text = f"{fault or 'ok'}\n"
    # With no length, waitress would follow its answer to HEAD with a chunk, which monitors refuse.
    headers = {"Content-Length": len(text), "Cache-Control": "no-store"}
    return HttpResponse(text, "text/plain", status=503 if fault else 200, headers=headers)


def _fault() -> str | None:
    try:
        Member.objects.exists()
    except Error:
        return "The database does not answer."
    try:
        with TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
            file.write(b"ok")
    except OSError:
        return "The data folder is read-only or full."
    return None
