"""The API's OpenAPI document, and a page that says the same. Neither holds anybody's data."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.http import public_url
from common.languages import in_english
from connect.api import ROOT, reference


@login_not_required
@require_safe
def root(request: HttpRequest) -> HttpResponse:
    return redirect("api-docs")


@login_not_required
@require_safe
def document(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    described = _document()
    context = {
        "introduction": reference.introduction(described),
        "api_url": public_url(request, ROOT),
        "sections": reference.sections(described),
        "shapes": reference.shapes(described),
    }
    return render(request, "connect/api_reference.html", context)


@in_english()
def _document() -> dict[str, Any]:
    from connect.api.openapi import openapi_document  # Late, as `connect.api` explains.

    return openapi_document()
