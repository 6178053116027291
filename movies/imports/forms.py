from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from common.forms import KeyedForm, line_field
from movies.fields import OnlyMeField
from movies.imports.reading import files, limits
from movies.imports.reading.history import Kind, UnreadableError
from movies.imports.scores import STEPS
from movies.models import Film, Import, ImportRow
from movies.stars import HALF_STARS, in_words

SCALES = range(2, 101)
DATE_ORDERS = {"dmy": "Day first: 31/12/2024", "mdy": "Month first: 12/31/2024"}
READ_AS = {
    Kind.WATCHLIST.value: "My watchlist",
    Kind.SEEN.value: "Films that I have seen",
    Kind.FAVOURITE.value: "My favourites",
    Kind.LIST_ITEM.value: "A list",
}


class UploadForm(KeyedForm):
    file = forms.FileField(
        label="Your file",
        help_text=f"A ZIP, CSV or JSON file of up to {limits.UPLOAD_BYTES // limits.MEGABYTE} MB.",
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            files.check_size(file.size or 0)
        except UnreadableError as error:
            raise ValidationError(str(error), code="unreadable") from error
        return file


class ChoicesForm(forms.Form):
    """All that the preview can set. Whatever is left out stays as it was."""

    scale = forms.IntegerField(
        label="The ratings are out of",
        help_text="Usually 5, 10 or 100.",
        min_value=SCALES[0],
        max_value=SCALES[-1],
        required=False,
    )
    date_order = forms.ChoiceField(
        label="Dates", choices=DATE_ORDERS, widget=forms.RadioSelect, required=False
    )
    read_as = forms.ChoiceField(
        label="These films are", choices=READ_AS, widget=forms.RadioSelect, required=False
    )
    keep = forms.ChoiceField(
        label="Where they differ, keep",
        choices=Import.Keep,
        widget=forms.RadioSelect,
        required=False,
    )
    only_me = OnlyMeField()

    def __init__(self, job: Import, data: Any = None) -> None:
        super().__init__(data, initial={"keep": job.keep, "only_me": job.only_me, **job.answers})
        self.job = job
        for step in STEPS:
            self.fields[f"step{step}"] = forms.TypedChoiceField(
                choices=[(half_stars, in_words(half_stars)) for half_stars in HALF_STARS][::-1],
                coerce=int,
                initial=job.mapping[step - 1],
                required=False,
            )

    def apply(self) -> None:
        job, data = self.job, self.cleaned_data
        job.answers |= {
            name: data[name] for name in ("scale", "date_order", "read_as") if data[name]
        }
        job.mapping = [data[f"step{step}"] or old for step, old in enumerate(job.mapping, start=1)]
        job.keep = data["keep"] or job.keep
        job.only_me = data["only_me"]


class ReportForm(forms.Form):
    outcome = forms.ChoiceField(choices=ImportRow.Outcome, required=False)
    q = line_field(200, label="Find a title")


class WaitingFilmsForm(forms.Form):
    def __init__(self, job: Import, data: Any) -> None:
        super().__init__(data)
        self.fields["subjects"] = forms.ModelMultipleChoiceField(job.films.order_by("pk"))


class FilmChoiceForm(forms.Form):
    film = forms.ModelChoiceField(Film.objects.all(), required=False)
    otherwise = forms.ChoiceField(choices={"add": "add", "leave": "leave"}, required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.values()):
            raise ValidationError("Choose a film.", code="required")
