from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.formats import date_format, localize
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import Member
from clubs.models import Club, Night
from clubs.sheets.columns import is_named
from clubs.sheets.importing import corrected_nights
from clubs.sheets.reading import ClubSheet, Line
from common.forms import line_field
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.matching import Match
from movies.imports.forms import COLUMNS, DATE_ORDERS, SCALES
from movies.imports.planning import label
from movies.imports.reading import limits
from movies.imports.reading.columns import FIELDS
from movies.imports.reading.history import NO_COLUMN, Answers, QuestionError
from movies.models import Film

MAX_BYTES = limits.IN_A_REQUEST.upload_bytes
CANDIDATES_OFFERED = 8
NIGHTS_SHOWN = 5
# No user name and no id starts with these.
NOBODY_YET, LEAVE_OUT, ADD = "?", "-", "+"
# The columns that the preview lets an organiser choose.
CHOSEN_COLUMNS = {
    **{name: COLUMNS[name] for name in ("title", "year", "watched")},
    "picker": gettext_lazy("Picked by"),
    "theme": gettext_lazy("Theme"),
    "rater": gettext_lazy("Whose score a row is"),
}


class SheetForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The club’s sheet"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        kinds = _("A CSV, Excel or OpenDocument file of up to %(size)s MB.")
        self.fields["file"].help_text = kinds % {"size": MAX_BYTES // limits.MEGABYTE}

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise ValidationError(_("That file is too large."), code="too_large")
        return file


class AnswersForm(forms.Form):
    """What the file could not say. The preview carries the answers in its address."""

    date_order = forms.ChoiceField(choices=DATE_ORDERS, required=False)
    encoding = line_field(40)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields |= {f"column_{name}": line_field(200) for name in (*FIELDS, *CHOSEN_COLUMNS)}

    def given(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    def answers(self) -> Answers:
        given = self.given()
        columns = {
            name.removeprefix("column_"): label
            for name, label in given.items()
            if name.startswith("column_")
        }
        order, encoding = given.get("date_order"), given.get("encoding")
        return Answers(date_order=order, encoding=encoding, columns=columns)


class ColumnsForm(forms.Form):
    """Shows what each column was taken for. Sending it gives new answers to `AnswersForm`."""

    def __init__(self, sheet: ClubSheet, given: dict[str, str]) -> None:
        super().__init__()
        for name, value in given.items():
            self.fields[name] = forms.CharField(initial=value, widget=forms.HiddenInput)
        labels = {NO_COLUMN: pgettext("no column", "None")} | sheet.labels
        for name, words in CHOSEN_COLUMNS.items():
            self.fields[f"column_{name}"] = forms.ChoiceField(
                label=words, choices=labels, initial=sheet.columns.get(name, NO_COLUMN)
            )


def answers_to(question: QuestionError) -> dict[str, str]:
    if question.topic == "date_order":
        return {order: str(words) for order, words in DATE_ORDERS.items()}
    found = {name: f"{name}: {cells}" for name, cells in question.examples.items()}
    is_optional = question.topic.startswith("column_") and question.topic != "column_title"
    return found | ({NO_COLUMN: _("None of these")} if is_optional else {})


class PreviewForm(forms.Form):
    """Who each column is, and which film each doubtful title is. Each starts at the best guess."""

    scale = forms.IntegerField(
        label=gettext_lazy("The scores are out of"), min_value=SCALES[0], max_value=SCALES[-1]
    )

    def __init__(
        self,
        data: Any,
        sheet: ClubSheet,
        members: Sequence[Member],
        club: Club,
        matches: dict[FilmDescription, Match],
    ) -> None:
        super().__init__(data, initial={"scale": sheet.likely_scale()})
        self.sheet, self.matches = sheet, matches
        self.members = {member.username: member for member in members}
        self.names = {f"person{n}": name for n, name in enumerate(sheet.people.values())}
        owners = {column.name.casefold(): column.member_id for column in club.columns.all()}
        counts = Counter(name for line in sheet.lines for name in line.scores)
        for field, name in self.names.items():
            known = [member for member in members if member.pk == owners.get(name.casefold())]
            likely = known or [member for member in members if is_named(member, name)]
            self.fields[field] = forms.ChoiceField(
                label=name,
                choices={NOBODY_YET: _("Someone who has not joined yet")}
                | {member.username: str(member) for member in members}
                | {LEAVE_OUT: _("Not a person: leave it out")},
                initial=likely[0].username if len(likely) == 1 else NOBODY_YET,
                help_text=_("Scores: %(count)s") % {"count": counts[name]},
            )
        # Named by their line, so that a film added meanwhile does not shift the answers.
        lines = {line.film: number for number, line in enumerate(sheet.lines)}
        self.doubts = {f"film{lines[f]}": f for f, match in matches.items() if match.candidates}
        nights = list(club.nights.going_ahead().exclude(film=None).select_related("film"))
        self.guesses = {film: match.film for film, match in matches.items()}
        watched = {night.film_id for night in nights}
        for field, film in self.doubts.items():
            # The club's own film first: it is the answer given for an earlier sheet.
            offered = sorted(
                matches[film].candidates[:CANDIDATES_OFFERED],
                key=lambda each: (each.pk not in watched, -each.fame),
            )
            self.guesses[film] = offered[0]
            self.fields[field] = forms.ChoiceField(
                label=label(film),
                choices={str(each.pk): _described(each) for each in offered}
                | ({ADD: _("None of these: add it")} if film.title else {})
                | {LEAVE_OUT: _("Leave it out")},
            )
        rows = {(getattr(self.guesses[line.film], "pk", None), line.date) for line in sheet.lines}
        self.corrected = corrected_nights(nights, rows)
        self.fields["replaced"] = forms.TypedMultipleChoiceField(
            label=_("Delete these nights from an earlier sheet?"),
            help_text=_(
                "This sheet has another film on that date, or that film on another date. "
                "Tick those that were mistakes. Members are asked to accept their scores again, "
                "and keep the diary entries that they have."
            ),
            choices={night.pk: _film_and_date(night) for night in self.corrected},
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def samples(self) -> list[tuple[Line, str]]:
        """The first nights, each with the film that it is taken for."""
        lines = self.sheet.lines[:NIGHTS_SHOWN]
        return [(line, str(self.guesses[line.film] or label(line.film))) for line in lines]

    def person_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names]

    def film_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.doubts]

    def people(self) -> dict[str, Member | None]:
        chosen = {name: self.cleaned_data[field] for field, name in self.names.items()}
        return {name: self.members.get(who) for name, who in chosen.items() if who != LEAVE_OUT}

    def films(self) -> dict[FilmDescription, Film | None]:
        films = {
            film: match.film for film, match in self.matches.items() if match.film or film.title
        }
        for field, film in self.doubts.items():
            candidates = {str(each.pk): each for each in self.matches[film].candidates}
            films[film] = candidates.get(self.cleaned_data[field])
            if self.cleaned_data[field] == LEAVE_OUT:
                del films[film]
        return films

    def clean_scale(self) -> int:
        scale: int = self.cleaned_data["scale"]
        if scale < (needed := self.sheet.least_scale()):
            raise ValidationError(
                _("The sheet has scores of up to %(score)s.")
                % {"score": localize(Decimal(f"{needed:g}"))},
                code="scale_too_small",
            )
        return scale


def _described(film: Film) -> str:
    return f"{film} · {film.directors[0]}" if film.directors else str(film)


def _film_and_date(night: Night) -> str:
    return f"{night.film} · {date_format(night.date)}" if night.date else str(night.film)
