"""The API's addresses. `gateway` resolves them apart from the site's."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

import accounts.urls  # noqa: F401 (It registers the `id` and `member` converters.)
from connect.api import ROOT, errors
from connect.api.routes import diary, films, for_you, lists, nights, people, ratings, reviews


class Api(NinjaAPI):
    def set_default_exception_handlers(self) -> None:
        """The gateway answers for whatever is not django-ninja's own."""

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(title="FilmTrust", version="1", urls_namespace="api", openapi_url=None)
for module in (films, ratings, diary, reviews, lists, people, for_you, nights):
    api.add_router("", module.router)


@api.exception_handler(ValidationError)
def invalid_values(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return errors.invalid({_field_name(each["loc"]): each["msg"] for each in error.errors})


@api.exception_handler(HttpError)
def unreadable_body(request: HttpRequest, error: HttpError) -> HttpResponse:
    return errors.failure(400, "not_json", "The body is not JSON, or is nested too deeply.")


def _field_name(location: tuple[str | int, ...]) -> str:
    """Where django-ninja says ("body", "sent", "tags", 3), the caller knows "tags.3"."""
    source, *names = location
    return ".".join(map(str, names[1:] if source == "body" else names)) or str(source)


urlpatterns = [path(ROOT.removeprefix("/"), api.urls)]
