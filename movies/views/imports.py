"""Uploading a file, its preview, its progress and its report."""

from collections import Counter

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from common.forms import cleaned, refusals_shown_on
from common.http import form_page, posted, render_form
from common.languages import listed, number
from common.limits import IMPORT_PREVIEWS
from common.paging import paginate
from movies.imports import jobs, preview_jobs, summaries
from movies.imports.forms import ChoicesForm, ReportForm, UploadForm
from movies.imports.reading import limits
from movies.imports.reading.history import QuestionError, UnreadableError
from movies.imports.reasons import Reason, explain
from movies.imports.scores import scores_of_step
from movies.imports.source_names import source_names
from movies.models import Import, ImportFilm, ImportRow, ImportUpload


@form_page
def imports(request: MemberRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_shown_on(form):
            return redirect(
                jobs.upload(request.user, file.name, file.read(), key=form.cleaned_data["key"])
            )
    waiting = Count("films", filter=Q(films__status=ImportFilm.Status.WAITING))
    earlier = request.user.imports.annotate(waiting=waiting).defer("preview").order_by("-pk")
    return render_form(request, "movies/imports/upload.html", form, page=paginate(request, earlier))


@form_page
def one_import(request: MemberRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(request.user.imports, pk=import_id)
    if job.state == Import.State.PREVIEW:
        return _preview(request, job)
    if request.method == "POST":  # a second click on Import
        return redirect(job)
    if job.is_working and not job.failed:
        return render(request, "movies/imports/progress.html", {"job": job})
    return _report(request, job)


def _preview(request: MemberRequest, job: Import) -> HttpResponse:
    IMPORT_PREVIEWS.enforce(request)
    if "reset" in request.POST:
        job.answers = {}
        jobs.save_choices(job)
        return redirect(job)
    form = ChoicesForm(job, posted(request))
    if form.is_valid():
        form.apply()
        jobs.save_choices(job)
        if "start" not in request.POST:
            page = form.cleaned_data["page"]
            return redirect(job.get_absolute_url() + (f"?page={page}#replaced" if page else ""))
        if job.preview is not None:  # too large to read here
            jobs.start(job, rows=limits.IN_A_REQUEST.rows)
            return redirect(job)
    try:
        preview = preview_jobs.current_preview(job)
    except QuestionError as question:
        context = {"job": job, "question": question, "field": form.ask(question)}
        return render_form(request, "movies/imports/question.html", form, **context)
    except UnreadableError as refusal:
        return render(request, "movies/imports/refused.html", {"job": job, "refusal": refusal})
    except ImportUpload.DoesNotExist:  # it has been run or discarded from another window
        return redirect(job)
    if preview is None:
        return render(request, "movies/imports/reading.html", {"job": job})
    if form.is_valid():
        jobs.start(job, rows=sum(preview.found.values()))
        return redirect(job)
    form.show(preview)
    skipped = summaries.counted(Counter(preview.skipped))
    return render_form(
        request,
        "movies/imports/preview.html",
        form,
        job=job,
        preview=preview,
        found=summaries.counted(Counter(preview.found)),
        sources=source_names(preview.sources),
        skipped=listed(f"{number(count)} {noun}" for count, noun in skipped),
        skipped_count=sum(preview.skipped.values()),
        reasons=[(explain(reason), count) for reason, count in preview.reasons],
        incomplete=Reason.INCOMPLETE_EXPORT.label if preview.is_incomplete else "",
        steps=[
            (scores_of_step(step, scale), count, form[f"step{step}"])
            for step, scale, count in preview.steps
        ],
        page=paginate(request, preview.conflicts),
    )


def _report(request: MemberRequest, job: Import) -> HttpResponse:
    form = ReportForm(request.GET)
    wanted = cleaned(form)
    rows = job.rows.select_related("subject__film").defer("values", "replaced")
    if wanted["outcome"]:
        rows = rows.filter(outcome=wanted["outcome"])
    if wanted["q"]:
        rows = rows.filter(title__icontains=wanted["q"])
    page = paginate(request, rows.order_by("file", "line", "pk"), size=50)
    outcomes = summaries.outcomes(job)
    context = {
        "job": job,
        "form": form,
        "page": page,
        "rows": [(row, summaries.noun(row.kind)) for row in page],
        "imported": summaries.counted(outcomes.get(ImportRow.Outcome.IMPORTED, Counter())),
        "outcomes": [(ImportRow.Outcome(name), kinds.total()) for name, kinds in outcomes.items()],
        "notice": job.rows.filter(reason=Reason.INCOMPLETE_EXPORT).first(),
        "shown": wanted["outcome"],
        "waiting": job.films.filter(status=ImportFilm.Status.WAITING).count(),
    }
    return render(request, "movies/imports/report.html", context)


@require_POST
def resume(request: MemberRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(request.user.imports, pk=import_id)
    jobs.resume(job)
    return redirect(job)


@require_POST
def undo(request: MemberRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(request.user.imports, pk=import_id)
    jobs.undo(job)
    return redirect(job)


@require_POST
def discard(request: MemberRequest, import_id: int) -> HttpResponse:
    job = get_object_or_404(request.user.imports, pk=import_id)
    jobs.discard(job)
    messages.success(request, _("Removed %(file)s from your imports.") % {"file": job.file_name})
    return redirect("imports")
