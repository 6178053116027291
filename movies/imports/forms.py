from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from common.forms import KeyedForm, line_field
from movies.fields import OnlyMeField
from movies.imports.previews import Preview
from movies.imports.reading import limits
from movies.imports.reading.columns import FIELDS
from movies.imports.reading.decoding import ENCODINGS, WESTERN
from movies.imports.reading.history import EVERY_SHEET, NO_COLUMN, Kind, QuestionError
from movies.imports.reasons import Reason, explain
from movies.imports.scores import STEPS
from movies.models import Import, ImportRow
from movies.stars import HALF_STARS, in_words

SCALES = range(2, 101)
DATE_ORDERS = {
    "dmy": gettext_lazy("Day first: 31/12/2024"),
    "mdy": gettext_lazy("Month first: 12/31/2024"),
}
READ_AS = {
    Kind.WATCHLIST.value: gettext_lazy("My watchlist"),
    Kind.SEEN.value: gettext_lazy("Films that I have seen"),
    Kind.FAVOURITE.value: gettext_lazy("My favourites"),
    Kind.LIST_ITEM.value: gettext_lazy("A list"),
}
COLUMNS = {
    "title": gettext_lazy("Title"),
    "year": gettext_lazy("Year"),
    "rating": gettext_lazy("My rating"),
    "watched": gettext_lazy("Date watched"),
    "rated": gettext_lazy("Date rated"),
    "review": gettext_lazy("My review"),
    "tags": gettext_lazy("Tags"),
    "director": gettext_lazy("Director"),
    "original_title": gettext_lazy("Original title"),
    "released": gettext_lazy("Release date"),
    "runtime": gettext_lazy("Runtime"),
    "imdb": gettext_lazy("IMDb id"),
    "tmdb": gettext_lazy("TMDB id"),
}
ANSWERS = ("scale", "date_order", "read_as", "encoding", "sheet")


class UploadForm(KeyedForm):
    file = forms.FileField(
        label=gettext_lazy("Your file"),
        help_text=format_lazy(
            gettext_lazy("A ZIP, CSV, JSON, Excel or OpenDocument file of up to {size} MB."),
            size=limits.USUAL.upload_bytes // limits.MEGABYTE,
        ),
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        # Which limit is the file's own is known only once it is in memory.
        if (file.size or 0) > (most := limits.OWN_EXPORT.upload_bytes):
            reason = Reason.TOO_LARGE.about(limit=most // limits.MEGABYTE)
            raise ValidationError(explain(reason), code="unreadable")
        return file


class ChoicesForm(forms.Form):
    """All that the preview can set. Whatever is left out stays as it was."""

    scale = forms.IntegerField(
        label=gettext_lazy("The ratings are out of"),
        help_text=gettext_lazy("Usually 5, 10 or 100."),
        min_value=SCALES[0],
        max_value=SCALES[-1],
        show_hidden_initial=True,
        required=False,
    )
    date_order = forms.ChoiceField(
        label=gettext_lazy("Dates"), choices=DATE_ORDERS, widget=forms.RadioSelect, required=False
    )
    read_as = forms.ChoiceField(
        label=gettext_lazy("These films are"),
        choices=READ_AS,
        widget=forms.RadioSelect,
        required=False,
        show_hidden_initial=True,
    )
    encoding = forms.ChoiceField(
        label=gettext_lazy("How the text should read"),
        choices=ENCODINGS,
        widget=forms.RadioSelect,
        required=False,
        show_hidden_initial=True,
    )
    sheet = line_field(200, label=gettext_lazy("Sheet"), show_hidden_initial=True)
    keep = forms.ChoiceField(
        label=gettext_lazy("Where they differ, keep"),
        choices=Import.Keep,
        widget=forms.RadioSelect,
        required=False,
    )
    only_me = OnlyMeField(
        gettext_lazy("Nobody else sees what this file brings. What you already share stays.")
    )
    # Paging posts the form, so that no choice is lost on the way.
    page = forms.IntegerField(min_value=1, max_value=1_000, required=False)

    def __init__(self, job: Import, data: Any = None) -> None:
        super().__init__(data, initial={"keep": job.keep, "only_me": job.only_me, **job.answers})
        self.job = job
        for name in FIELDS:
            field = line_field(200, label=COLUMNS[name], show_hidden_initial=True)
            self.fields[f"column_{name}"] = field
        for step in STEPS:
            self.fields[f"step{step}"] = forms.TypedChoiceField(
                choices=[(half_stars, in_words(half_stars)) for half_stars in HALF_STARS][::-1],
                coerce=int,
                initial=job.mapping[step - 1],
                required=False,
            )

    def ask(self, question: QuestionError) -> forms.BoundField:
        """The field that answers the question, with the answers that this file allows."""
        name, examples = question.topic, question.examples
        if name == "encoding":
            self._offer(name, forms.RadioSelect, _encodings(examples))
        elif name == "sheet":
            self._offer(name, forms.RadioSelect, _sheets(examples))
        elif name.startswith("column_"):
            none = {} if name == "column_title" else {NO_COLUMN: _("None of these")}
            self._offer(name, forms.RadioSelect, _with_examples(examples) | none)
        self.fields[name].widget.attrs["required"] = True
        self.initial.pop(name, None)
        return self[name]

    def show(self, preview: Preview) -> None:
        """Starts each field at what the preview assumed."""
        self.initial["read_as"] = preview.read_as
        self.initial["scale"] = preview.scale or self.initial.get("scale")
        self.initial["encoding"] = self.initial.get("encoding") or WESTERN
        self._offer("encoding", forms.Select, _encodings(preview.readings))
        self.initial["sheet"] = self.initial.get("sheet") or EVERY_SHEET
        self._offer("sheet", forms.Select, _sheets(dict.fromkeys(preview.sheets, "")))
        for name in FIELDS:
            self.initial[f"column_{name}"] = preview.columns.get(name, NO_COLUMN)
            labels = {NO_COLUMN: pgettext("no column", "None")} | {
                label: label for label in preview.labels
            }
            self._offer(f"column_{name}", forms.Select, labels)

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{name}"] for name in FIELDS]

    def _offer(
        self, name: str, widget: type[forms.RadioSelect | forms.Select], choices: dict[str, str]
    ) -> None:
        self.fields[name].widget = widget(choices=list(choices.items()))

    def apply(self) -> None:
        job, data = self.job, self.cleaned_data
        earlier = job.answers
        columns = earlier.get("columns", {})
        job.answers = earlier | {
            name: data[name] for name in ANSWERS if self._is_answer(name, earlier.get(name))
        }
        if any(job.answers.get(name) != earlier.get(name) for name in ("sheet", "encoding")):
            job.answers.pop("columns", None)  # They have other names now.
        elif named := {
            name: data[f"column_{name}"]
            for name in FIELDS
            if self._is_answer(f"column_{name}", columns.get(name))
        }:
            job.answers["columns"] = columns | named
        job.mapping = [data[f"step{step}"] or old for step, old in enumerate(job.mapping, start=1)]
        job.keep = data["keep"] or job.keep
        job.only_me = data["only_me"]

    def _is_answer(self, name: str, earlier: object) -> bool:
        """What was only assumed is no answer, so it can still follow from another choice.

        Where there is an earlier answer, the screen wins over it, as it must after Back.
        """
        return bool(self.cleaned_data[name] and (earlier or name in self.changed_data))


def _with_examples(examples: dict[str, str]) -> dict[str, str]:
    return {name: f"{name}: {cells}" if cells else name for name, cells in examples.items()}


def _sheets(examples: dict[str, str]) -> dict[str, str]:
    return _with_examples(examples) | {EVERY_SHEET: _("Every sheet of films")}


def _encodings(readings: dict[str, str]) -> dict[str, str]:
    """Those in which the text is sound."""
    return {
        name: f"{text} ({ENCODINGS[name]})"
        for name, text in readings.items()
        if name in ENCODINGS and "\ufffd" not in text
    } or {name: str(label) for name, label in ENCODINGS.items()}


class ReportForm(forms.Form):
    outcome = forms.ChoiceField(choices=ImportRow.Outcome, required=False)
    q = line_field(200, label=gettext_lazy("Find a title"))


class WaitingFilmsForm(forms.Form):
    def __init__(self, job: Import, data: Any) -> None:
        super().__init__(data)
        self.fields["subjects"] = forms.ModelMultipleChoiceField(job.films.order_by("pk"))


class FilmChoiceForm(forms.Form):
    film = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    otherwise = forms.ChoiceField(choices={"add": "add", "leave": "leave"}, required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.values()):
            raise ValidationError(_("Choose a film."), code="required")
