"""Finding members by name, with the same results on both databases."""

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Member
from common.folding import words
from common.forms import cleaned, line_field
from common.paging import Page, paginate

MAX_WORDS = 6


class SearchForm(forms.Form):
    q = line_field(100)


def search_members(request: HttpRequest, members: QuerySet[Member]) -> Page[Member]:
    """Those whose names hold every word of `?q=`: an exact user name first, then the newest."""
    text = cleaned(SearchForm(request.GET))["q"]
    newest_first = members.order_by("-pk")
    if not text:
        return paginate(request, newest_first)
    exact = Q(username=text.lower().removeprefix("@"))
    wanted = words(text)[:MAX_WORDS]
    holding = [Q(username__contains=word) | Q(search_name__contains=word) for word in wanted]
    page = paginate(request, newest_first.filter(~exact, *holding) if wanted else members.none())
    if page.number == 1:
        page.items[:0] = members.filter(exact)
    return page
