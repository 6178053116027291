"""Form fields for films and stars."""

from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from movies.ratings import OFF_THE_SCALE
from movies.stars import HALF_STARS, as_stars, in_words

ONLY_ME_HELP = gettext_lazy("Nobody else sees it, and it counts in no average.")

_in_words_lazy = lazy(in_words, str)


class StarsWidget(forms.RadioSelect):
    template_name = "forms/stars.html"


class StarsField(forms.DecimalField):
    """Takes 0.5 to 4 stars, and cleans to half-stars. Give it initial values in stars."""

    default_error_messages = {"invalid": OFF_THE_SCALE, "required": OFF_THE_SCALE}

    def __init__(self, **options: Any) -> None:
        choices = [(as_stars(step), _in_words_lazy(step)) for step in HALF_STARS]
        super().__init__(widget=StarsWidget(choices=choices), **options)

    def clean(self, value: Any) -> int | None:
        stars = super().clean(value)
        if stars is None:
            return None
        if stars not in (Decimal(half_stars) / 2 for half_stars in HALF_STARS):
            raise ValidationError(OFF_THE_SCALE, code="off_the_scale")
        return int(stars * 2)


class OnlyMeField(forms.BooleanField):
    def __init__(
        self,
        help_text: StrOrPromise = ONLY_ME_HELP,
    ) -> None:
        super().__init__(required=False, label=gettext_lazy("Only me"), help_text=help_text)


def film_is_only_me(form: forms.BaseForm) -> None:
    """Rewords the `only_me` box of a viewing or review whose film's switch already hides it."""
    field = form.fields["only_me"]
    field.label = _("Keep it hidden even if I share the film")
    field.help_text = _(
        "This film is only me, so nobody else sees this entry. You can share it on the film’s page."
    )


class SpoilerField(forms.BooleanField):
    def __init__(self) -> None:
        help_text = gettext_lazy("The text stays hidden until a reader asks for it.")
        super().__init__(
            required=False, label=gettext_lazy("Contains spoilers"), help_text=help_text
        )
