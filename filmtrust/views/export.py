from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from accounts.access import MemberRequest
from common.http import form_page
from common.limits import EXPORTS
from filmtrust.export import jobs
from filmtrust.export.archive import export_bytes
from filmtrust.export.models import Export


@form_page
def export(request: MemberRequest) -> HttpResponse:
    member = request.user
    kept = jobs.kept_exports(member)
    if request.method != "POST":
        return render(request, "filmtrust/export.html", {"export": kept.defer("content").first()})
    if "ready" in request.POST:
        EXPORTS.enforce(request)
        if ready := kept.filter(state=Export.State.READY).first():
            return _download(request, bytes(ready.content))
    elif jobs.is_small(member):
        EXPORTS.enforce(request)
        return _download(request, export_bytes(member))
    else:
        jobs.request_export(member)
    return redirect("export")


def _download(request: MemberRequest, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"filmtrust-{request.user.username}.zip")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type="application/zip", headers=headers)
