"""Fields and helpers for every form."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from common.validation import TextRule


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class TextField(forms.CharField):
    """Takes what the rule allows."""

    def __init__(self, rule: TextRule, *, rows: int = 5, **options: Any) -> None:
        # Prose has no `maxlength`, with which a browser silently cuts off pasted text.
        line, prose = forms.TextInput({"maxlength": rule.longest}), forms.Textarea({"rows": rows})
        options.setdefault("required", rule.required)
        super().__init__(widget=line if rule.one_line else prose, **options)
        self.rule = rule

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return self.rule.clean(text) if text else ""


def line_field(longest: int, **options: Any) -> TextField:
    """For a line that no write stores as it is, such as a search."""
    name = pgettext_lazy("the text in a field, as a sentence’s subject", "This")
    return TextField(TextRule(name, longest, one_line=True), **options)


class MomentField(forms.DateTimeField):
    """A time that a page hands back. The first and last years overflow when turned into UTC."""

    default_validators = [
        MinValueValidator(datetime(2, 1, 1, tzinfo=UTC)),
        MaxValueValidator(datetime(9998, 1, 1, tzinfo=UTC)),
    ]


def new_form_key() -> str:
    return secrets.token_hex(16)


class KeyedForm(forms.Form):
    """A form that adds something. Its `key` lets the write tell a repeat from a second entry."""

    key = forms.RegexField(
        r"\A[\w-]{1,64}\Z", required=False, initial=new_form_key, widget=forms.HiddenInput
    )


class CorrectableForm(KeyedForm):
    """Sent again, it rewrites its entry. form-keys.js says so after Back, in these words."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["key"].widget.attrs |= {
            "data-sent": _(
                "You have sent this form already. Sending it again corrects that entry."
            ),
            "data-another": _("Keep that, and add this as well"),
        }


def holds_form_key(response: HttpResponseBase) -> bool:
    """Whether a page shows a `KeyedForm`. Members' text is escaped, so it cannot match."""
    is_page = response.get("Content-Type", "").startswith("text/html")
    return is_page and b'<input type="hidden" name="key"' in getattr(response, "content", b"")


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form with no typed text to keep. Bad input becomes an error page."""
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Shows a write's refusal on the form that asked for it, with the typed text kept."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(None, refusal)
