"""Choosing the film that an imported row meant."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import form_page, go_back
from common.paging import paginate
from movies.catalogue.search import search_films
from movies.imports import choosing
from movies.imports.forms import FilmChoiceForm, ReportForm, WaitingFilmsForm
from movies.models import Film, Import, ImportFilm

WAITING_PER_PAGE = 20


@form_page
def waiting(request: MemberRequest, import_id: int) -> HttpResponse:
    job = _finished_import(request, import_id)
    if request.method == "POST":
        chosen = cleaned(WaitingFilmsForm(job, request.POST))["subjects"]
        choosing.choose_lone_candidates(job, chosen[:WAITING_PER_PAGE])
        messages.success(request, _("Those films are now imported."))
        return redirect("import-waiting", job.pk)
    subjects = job.films.filter(status=ImportFilm.Status.WAITING).order_by("pk")
    page = paginate(request, subjects, size=WAITING_PER_PAGE)
    candidates = choosing.candidates_of(job, list(page))
    choices = [(subject, candidates[subject.pk]) for subject in page]
    lone_candidates = choosing.lone_candidates(candidates)
    lone = [subject for subject in page if subject.pk in lone_candidates]
    context = {"job": job, "page": page, "choices": choices, "lone": lone}
    return render(request, "movies/imports/waiting.html", context)


@form_page
def choose(request: MemberRequest, import_id: int, subject_id: int) -> HttpResponse:
    job = _finished_import(request, import_id)
    subject = get_object_or_404(job.films.select_related("film"), pk=subject_id)
    if request.method != "POST":
        form = ReportForm(
            request.GET if "q" in request.GET else {"q": subject.facts["title"][:200]}
        )
        films = search_films(cleaned(form)["q"], request.user, limit=12)
        context = {"job": job, "subject": subject, "form": form, "films": films}
        return render(request, "movies/imports/choose.html", context)
    choice = cleaned(FilmChoiceForm(request.POST))
    if choice["film"]:
        film = get_object_or_404(Film.objects.visible_to(request.user), pk=choice["film"])
        choosing.choose_film(subject, film)
        messages.success(
            request, _("%(title)s is now under %(film)s.") % {"title": subject, "film": film}
        )
    elif choice["otherwise"] == "add":
        if choosing.choose_new_film(subject):
            messages.success(request, _("%(title)s is now a film of its own.") % {"title": subject})
        else:
            messages.info(
                request, _("%(title)s is already a film of its own.") % {"title": subject}
            )
    else:
        choosing.leave_out(subject)
    return go_back(request, job.get_absolute_url())


def _finished_import(request: MemberRequest, import_id: int) -> Import:
    return get_object_or_404(request.user.imports, pk=import_id, state=Import.State.DONE)
