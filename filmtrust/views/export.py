import io

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from accounts.access import MemberRequest
from common.http import form_page
from common.limits import EXPORTS
from filmtrust.export.archive import write_export


@form_page
def export(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "filmtrust/export.html")
    EXPORTS.enforce(request)
    archive = io.BytesIO()
    write_export(request.user, archive)
    disposition = content_disposition_header(True, f"filmtrust-{request.user.username}.zip")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(archive.getvalue(), content_type="application/zip", headers=headers)
