"""Where Jellyfin and Plex report. The secret in the address is all that they can send."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from common.http import form_page
from common.languages import in_english
from common.limits import RATE_LIMITED
from connect.media_servers.payloads import PayloadError, Report, read_jellyfin, read_plex
from connect.media_servers.plays import log_report
from connect.media_servers.servers import note_outcome
from connect.models import MediaServer

Kind = MediaServer.Kind
Outcome = MediaServer.Outcome

MAX_JSON_BYTES = 500_000
MAX_BYTES = {Kind.JELLYFIN: MAX_JSON_BYTES, Kind.PLEX: 10_000_000}  # Plex attaches a poster.
STATUSES = {Outcome.UNREADABLE: 400, Outcome.TOO_LARGE: 413}


@csrf_exempt
@login_not_required
@never_cache
@form_page
@in_english()
def webhook(request: HttpRequest, server_secret: str) -> HttpResponse:
    if (server := MediaServer.find(server_secret)) is None:
        return _answer("unknown_address", "This address is wrong, or has been revoked.", 404)
    if request.method != "POST":
        return _answer("ready", "This address works. Paste it into your server’s settings.")
    try:
        outcome = _receive(request, server)
    except ValidationError as refusal:
        status = 429 if refusal.code == RATE_LIMITED else 400
        return _answer(refusal.code or "refused", refusal.messages[0], status)
    note_outcome(server, outcome)
    return _answer(outcome, str(outcome.label), STATUSES.get(outcome, 200))


def _receive(request: HttpRequest, server: MediaServer) -> Outcome:
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length[:20]) > MAX_BYTES[Kind(server.kind)]:
        return Outcome.TOO_LARGE
    try:
        report = _read(request, server)
    except (PayloadError, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return Outcome.UNREADABLE
    return log_report(server, report)


def _read(request: HttpRequest, server: MediaServer) -> Report:
    if server.kind == Kind.JELLYFIN:
        return read_jellyfin(request.body)  # It calls its JSON text/plain.
    file = request.FILES.get("payload")
    payload = file.read(MAX_JSON_BYTES) if file else request.POST.get("payload", "")
    return read_plex(payload[:MAX_JSON_BYTES])


def _answer(code: str, message: str, status: int = 200) -> HttpResponse:
    body = {"code": code, "message": message}
    return JsonResponse(body, status=status, json_dumps_params={"ensure_ascii": False})
