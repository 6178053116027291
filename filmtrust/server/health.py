"""The outermost middleware, which runs before the checks on host and scheme."""

from collections.abc import Callable
from tempfile import TemporaryFile

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse

from accounts.models import Member
from filmtrust.database.connections import drop_dead_connection

Handler = Callable[[HttpRequest], HttpResponse]


def health_middleware(get_response: Handler) -> Handler:
    """Answers /healthz at any address, since health checks come from loopback in plain HTTP."""

    def respond(request: HttpRequest) -> HttpResponse:
        drop_dead_connection()
        return _health() if request.path == "/healthz" else get_response(request)

    return respond


def _health() -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    try:
        Member.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, headers=headers)
    try:
        with TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
            file.write(b"ok")
    except OSError:
        return HttpResponse("The data folder is read-only or full.\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)
