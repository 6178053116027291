from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy

from social.friendships import OFF_THE_SCALE
from social.models import TRUST_VALUES


class TrustForm(forms.Form):
    trust = forms.TypedChoiceField(
        label=gettext_lazy("Trust"),
        choices=[(value, value) for value in TRUST_VALUES],
        coerce=int,
        error_messages={"required": OFF_THE_SCALE, "invalid_choice": OFF_THE_SCALE},
    )

    @property
    def is_passed_on_exactly(self) -> bool:
        return settings.EXACT_TRUST
