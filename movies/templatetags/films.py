"""Template tags for films and stars."""

from collections.abc import Collection

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.countries import country_name, language_name
from common.languages import cached_per_language
from common.reversing import url_for
from common.templatetags.navigation import icon
from movies.catalogue.links import outside_links
from movies.models import Film
from movies.posters import poster
from movies.runtimes import runtime_in_words
from movies.stars import HALF_STARS, as_stars, in_words, star_number

register = template.Library()
register.simple_tag(poster)
register.filter("country_name", country_name)
register.filter("language_name", language_name)
register.filter("outside_links", outside_links)
register.filter("runtime", runtime_in_words)
register.filter("as_stars", as_stars)
register.filter("star_number", star_number)
register.filter("stars_in_words", in_words)


@register.filter
@cached_per_language
def stars(half_stars: int) -> SafeString:
    markup = '<span class="stars s{}" role="img" aria-label="{}"></span>'
    return format_html(markup, half_stars, in_words(half_stars))


@register.simple_tag
def star_buttons(action: str, film_id: int, chosen: int | None, form: str = "act") -> SafeString:
    name = f"stars-{film_id}" if form == "act" else form
    return format_html_join(
        "",
        '<button id="{0}-{1}" form="{6}" formaction="{2}" name="stars" '
        'value="{3}" aria-label="{4}" title="{4}" aria-pressed="{5}"></button>',
        (
            (name, step, action, as_stars(step), in_words(step), str(step == chosen).lower(), form)
            for step in HALF_STARS
        ),
    )


@register.simple_tag
def mark_buttons(film: Film, marks: Collection[str]) -> SafeString:
    """In Python, as a template would take most of the time of a page of cards."""
    action, title = url_for("film-mark", film.pk), escape(film.local_title)
    buttons = "".join(
        f'<button id="{kind}-{film.pk}" form="act" formaction="{action}" '
        f'name="{"remove" if kind in marks else "add"}" value="{kind}" '
        f'aria-pressed="{str(kind in marks).lower()}" aria-label="{label}: {title}" '
        f'title="{label}">{icon(symbol)}</button>'
        for kind, symbol, label in _marks()
    )
    return SafeString(f'<div class="card-marks" id="marks-{film.pk}" data-in-place>{buttons}</div>')


@cached_per_language
def _marks() -> list[tuple[str, str, str]]:
    return [
        ("watchlist", "bookmark", escape(_("Watchlist"))),
        ("favourite", "heart", escape(_("Favourite"))),
    ]


@register.simple_tag
def histogram(counts: list[int]) -> SafeString:
    """Eight bars, from half a star to four."""
    tallest = max(counts) or 1
    heights = [1 + 39 * count // tallest for count in counts]
    bars = "".join(
        f'<rect x="{10 * step}" y="{40 - height}" width="9" height="{height}"/>'
        for step, height in enumerate(heights)
    )
    spoken = ", ".join(
        # Translators: How many ratings have these stars, as in "3 at 2.5 stars".
        _("%(count)d at %(stars)s") % {"count": count, "stars": in_words(step)}
        for step, count in zip(HALF_STARS, counts, strict=True)
        if count
    )
    return format_html(
        '<svg class="histogram" viewBox="0 0 79 40" preserveAspectRatio="none" role="img" '
        'aria-label="{}">{}</svg>'
        '<span class="cluster spread muted axis" aria-hidden="true">'
        "<span>{}</span><span>{}</span></span>",
        _("Ratings: %(counts)s") % {"counts": spoken},
        SafeString(bars),
        _("½ star"),
        in_words(HALF_STARS[-1]),
    )
