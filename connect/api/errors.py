"""The one shape of every failure: a `code` for programs, a `message`, and `fields`."""

from django.core.exceptions import (
    NON_FIELD_ERRORS,
    RequestDataTooBig,
    SuspiciousOperation,
    ValidationError,
)
from django.http import Http404, HttpResponse, JsonResponse

from common.limits import LimitReachedError
from common.races import deleted_meanwhile, was_deleted_meanwhile

MALFORMED = "The request is malformed, or meant for another address."


class MissingPermissionError(Exception):
    def __init__(self, message: str, code: str) -> None:
        self.message, self.code = message, code


def failure(
    status: int, code: str, message: str, fields: dict[str, str] | None = None
) -> HttpResponse:
    return JsonResponse({"code": code, "message": message, "fields": fields or {}}, status=status)


def invalid(fields: dict[str, str]) -> HttpResponse:
    return failure(400, "invalid", "Some values are missing or wrong.", fields)


def no_token() -> HttpResponse:
    message = "Send a token that has not been revoked, as “Authorization: Bearer TOKEN”."
    response = failure(401, "no_token", message)
    response["WWW-Authenticate"] = "Bearer"
    return response


def wrong_method(allowed: str) -> HttpResponse:
    response = failure(405, "wrong_method", "This address does not take that method.")
    response["Allow"] = ", ".join(sorted(allowed.split(", ")))
    return response


def refusal(error: Exception) -> HttpResponse | None:
    """None if the fault is the site's and not the caller's."""
    match deleted_meanwhile() if was_deleted_meanwhile(error) else error:
        case Http404():
            message = "There is nothing at this address. It may have been deleted, or be private."
            return failure(404, "not_found", message)
        case MissingPermissionError() as missing:
            return failure(403, missing.code, missing.message)
        case LimitReachedError() as reached:
            response = failure(429, str(reached.code), reached.messages[0])
            response["Retry-After"] = reached.limit.seconds
            return response
        case ValidationError() as refused:
            return _refused(refused)
        case RequestDataTooBig():
            return failure(413, "too_large", "A request can have at most 2.5 MB.")
        case SuspiciousOperation():
            return failure(400, "malformed", MALFORMED)
    return None


def _refused(error: ValidationError) -> HttpResponse:
    """A write refuses with one code, and a form with messages for its fields."""
    if code := getattr(error, "code", None):
        return failure(400, code, error.messages[0])
    by_field = getattr(error, "message_dict", {NON_FIELD_ERRORS: error.messages})
    return invalid({name: " ".join(messages) for name, messages in by_field.items()})
