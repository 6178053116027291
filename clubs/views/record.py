"""A club's record, and its year in review."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from clubs.forms import RecordForm
from clubs.models import Club, SheetColumn
from clubs.record.table import Row, as_spreadsheet, club_rows, scorers, sort_key_of, sort_rows
from clubs.record.year import year_in_review
from clubs.views.clubs import frame
from clubs.views.lookups import club_or_404
from common.forms import cleaned
from common.languages import in_english
from common.limits import COSTLY_PAGES
from common.paging import paginate
from movies.spreadsheets import write_csv
from movies.stars import star_number

ROWS_PER_PAGE = 100
NEWEST_FIRST = "-date"
# Early in a year, the one that has just ended is the one worth reviewing.
ENOUGH_FOR_A_REVIEW = 3


class Heading(NamedTuple):
    direction: str  # For `aria-sort`, if the table is sorted by this column.
    next_sort: str


@require_safe
def record(request: MemberRequest, club_id: int) -> HttpResponse:
    club, rows, asked = _read(request, club_id)
    years, sort = _years(rows), asked["sort"] or NEWEST_FIRST
    rows = _of_year(rows, asked["year"])
    people = scorers(request.user, rows)
    page = paginate(request, sort_rows(rows, people, sort), ROWS_PER_PAGE)
    context = {
        "years": years,
        "year": asked["year"],
        "page": page,
        "headings": {
            key: _heading(key, sort) for key in ("date", "film", "picker", "mean", "spread")
        },
        "people": [
            (person, _heading(sort_key_of(person), sort), isinstance(person, SheetColumn))
            for person in people
        ],
        "has_unaccepted": any(isinstance(person, SheetColumn) for person in people),
        "lines": [(row, [_cell(row.scores.get(person)) for person in people]) for row in page],
    }
    return render(request, "clubs/record.html", context | frame(request.user, club))


@require_safe
@in_english()
def record_csv(request: MemberRequest, club_id: int) -> HttpResponse:
    club, rows, asked = _read(request, club_id)
    rows = _of_year(rows, asked["year"])
    people = scorers(request.user, rows)
    table = as_spreadsheet(sort_rows(rows, people, asked["sort"]), people)
    name = f"{slugify(club.name) or 'club'}-record.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(write_csv(table), "text/csv; charset=utf-8", headers=headers)


@require_safe
def year(request: MemberRequest, club_id: int) -> HttpResponse:
    club, rows, asked = _read(request, club_id)
    years = _years(rows)
    full_years = (each for each in years if len(_of_year(rows, each)) >= ENOUGH_FOR_A_REVIEW)
    shown = asked["year"] or next(full_years, years[0] if years else None)
    context = {"years": years, "year": shown, "review": year_in_review(_of_year(rows, shown))}
    return render(request, "clubs/year.html", context | frame(request.user, club))


def _read(request: MemberRequest, club_id: int) -> tuple[Club, list[Row], dict[str, Any]]:
    club = club_or_404(request.user, club_id)
    COSTLY_PAGES.enforce(request)
    return club, club_rows(request.user, club), cleaned(RecordForm(request.GET))


def _years(rows: list[Row]) -> list[int]:
    return sorted({row.night.date.year for row in rows if row.night.date}, reverse=True)


def _of_year(rows: list[Row], year: int | None) -> list[Row]:
    return [row for row in rows if not year or (row.night.date and row.night.date.year == year)]


def _heading(key: str, sort: str) -> Heading:
    """Names sort from A first, and figures from the highest."""
    if sort == key:
        return Heading("ascending", f"-{key}")
    if sort == f"-{key}":
        return Heading("descending", key)
    return Heading("", key if key in ("film", "picker") else f"-{key}")


def _cell(half_stars: int | None) -> tuple[str, str]:
    """Both are text: a template is slow to format a number, and a page has over a thousand."""
    return (str(half_stars), star_number(half_stars)) if half_stars else ("", "")
