"""Finding members by name, with the same results on both databases."""

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Member
from accounts.name_index import narrowed
from common.folding import words
from common.forms import cleaned, line_field
from common.paging import Page, page_number, paginate

MAX_WORDS = 6
PER_PAGE = 24


class SearchForm(forms.Form):
    q = line_field(100)


def search_members(request: HttpRequest, members: QuerySet[Member]) -> Page[Member]:
    """Those whose names hold every word of `?q=`: an exact user name first, then the newest."""
    text = cleaned(SearchForm(request.GET))["q"]
    newest_first = members.order_by("-pk")
    if not text:
        return paginate(request, newest_first, PER_PAGE)
    exact = Q(username=text.lower().removeprefix("@"))
    wanted = words(text)[:MAX_WORDS]
    holding = [Q(username__contains=word) | Q(search_name__contains=word) for word in wanted]
    matches, needed = newest_first.filter(~exact, *holding), page_number(request) * PER_PAGE + 1
    page = paginate(request, narrowed(matches, wanted, needed) if wanted else [], PER_PAGE)
    if page.number == 1:
        page.items[:0] = members.filter(exact)
    return page
