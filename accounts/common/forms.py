"""Fields and helpers for every form."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting

from accounts.common.text import CONTROL_CHARACTERS


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class _PrintableField(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if CONTROL_CHARACTERS.search(value):
            raise ValidationError("This has an invisible control character. Please remove it.")


class LineField(_PrintableField):
    """One line of text."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ProseField(_PrintableField):
    """Paragraphs of text."""

    def __init__(self, *, rows: int = 5, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With `maxlength`, a browser silently cuts off the end of pasted text.

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")


class MomentField(forms.DateTimeField):
    """A time that a page hands back. The first and last years overflow when turned into UTC."""

    default_validators = [
        MinValueValidator(datetime(2, 1, 1, tzinfo=UTC)),
        MaxValueValidator(datetime(9998, 1, 1, tzinfo=UTC)),
    ]


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form with no typed text to keep. Bad input becomes an error page."""
    if not form.is_valid():
        raise ValidationError([str(text) for texts in form.errors.values() for text in texts])
    return form.cleaned_data


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Shows a write's refusal on the form that asked for it, with the typed text kept."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(None, refusal)
