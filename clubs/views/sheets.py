"""Moving a club in from its spreadsheet."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from clubs.models import Club, SheetColumn, SheetUpload
from clubs.rota import memberships_of
from clubs.sheets import accepting, importing
from clubs.sheets.columns import unaccepted_columns, visible_columns
from clubs.sheets.forms import AnswersForm, ColumnsForm, PreviewForm, SheetForm, answers_to
from clubs.sheets.reading import ClubSheet
from clubs.views.clubs import frame
from clubs.views.lookups import club_or_404, organised_club_or_404
from common.forms import cleaned, refusals_shown_on
from common.http import form_page, posted, render_form
from common.limits import IMPORT_PREVIEWS
from movies.imports.matches import match_file
from movies.imports.planning import label
from movies.imports.reading.history import QuestionError
from movies.imports.reasons import explain

PROBLEMS_SHOWN = 100


@form_page
def columns(request: MemberRequest, club_id: int) -> HttpResponse:
    """The columns that wait for their owners, and for an organiser the form that brings more."""
    viewer = request.user
    club = club_or_404(viewer, club_id)
    form = SheetForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            file = form.cleaned_data["file"]
            importing.upload_sheet(viewer, club, file.name, file.read())
            return redirect("club-sheet-preview", club.pk)
    waiting = list(unaccepted_columns(viewer).filter(club=club))
    return render_form(
        request,
        "clubs/sheets/columns.html",
        form,
        own=[column for column in waiting if column.member == viewer],
        others=[column for column in waiting if column.member != viewer],
        has_imported=club.nights.filter(is_imported=True).exists(),
        **frame(viewer, club),
    )


@form_page
def preview(request: MemberRequest, club_id: int) -> HttpResponse:
    club = organised_club_or_404(request.user, club_id)
    upload = club.uploads.filter(member=request.user).select_related("member").last()
    if upload is None:
        return redirect("club-columns", club.pk)
    IMPORT_PREVIEWS.enforce(request)
    asked = AnswersForm(request.GET)
    cleaned(asked)
    try:
        sheet = importing.read(upload, asked.answers())
    except QuestionError as question:
        given = {name: value for name, value in asked.given().items() if name != question.topic}
        context = {"question": question, "choices": answers_to(question), "given": given}
        return render(request, "clubs/sheets/question.html", context | frame(request.user, club))
    return _preview(request, club, upload, sheet, asked.given())


def _preview(
    request: MemberRequest, club: Club, upload: SheetUpload, sheet: ClubSheet, given: dict[str, str]
) -> HttpResponse:
    viewer = request.user
    films = list(dict.fromkeys(line.film for line in sheet.lines))
    matches = match_file(films, viewer)
    members = sorted((each.member for each in memberships_of(viewer, club)), key=str)
    form = PreviewForm(posted(request), sheet, members, club, matches)
    if form.is_valid():
        with refusals_shown_on(form):
            added = importing.import_sheet(
                viewer,
                club,
                sheet,
                scale=form.cleaned_data["scale"],
                people=form.people(),
                films=form.films(),
                replaced=form.cleaned_data["replaced"],
            )
            messages.success(
                request,
                _("The sheet is in. Nights added to the record: %(count)s.") % {"count": added},
            )
            return redirect("club-columns", club.pk)
    dates = sorted(line.date for line in sheet.lines if line.date)
    problems = sheet.skipped + sheet.off_the_scale(form.initial["scale"])
    return render_form(
        request,
        "clubs/sheets/preview.html",
        form,
        upload=upload,
        columns_form=ColumnsForm(sheet, given),
        nights=len(sheet.lines),
        scores=sum(len(line.scores) for line in sheet.lines),
        dates=dates and (dates[0], dates[-1]),
        new_films=[label(film) for film, match in matches.items() if match.is_missing],
        problem_count=len(problems),
        problems=[(each, explain(each.reason)) for each in problems[:PROBLEMS_SHOWN]],
        **frame(viewer, club),
    )


@require_POST
def accept(request: MemberRequest, club_id: int, column_id: int) -> HttpResponse:
    if accepting.accept_column(request.user, _column_or_404(request, club_id, column_id)):
        messages.success(
            request, _("Your scores are in your diary. You can undo this under Import and export.")
        )
    return redirect("club-record", club_id)


@require_POST
def disown(request: MemberRequest, club_id: int, column_id: int) -> HttpResponse:
    accepting.disown_column(request.user, _column_or_404(request, club_id, column_id))
    return redirect("club-columns", club_id)


@require_POST
def delete_column(request: MemberRequest, club_id: int, column_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    if column := visible_columns(request.user).filter(club=club, pk=column_id).first():
        accepting.delete_column(request.user, column)
    return redirect("club-columns", club_id)


@require_POST
def remove_imported(request: MemberRequest, club_id: int) -> HttpResponse:
    importing.remove_imported(request.user, organised_club_or_404(request.user, club_id))
    messages.success(request, _("The nights from the sheet are gone."))
    return redirect("club-columns", club_id)


def _column_or_404(request: MemberRequest, club_id: int, column_id: int) -> SheetColumn:
    return get_object_or_404(visible_columns(request.user), club=club_id, pk=column_id)
