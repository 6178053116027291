from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.formats import localize
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from clubs.models import SheetColumn
from clubs.sheets.columns import is_named
from clubs.sheets.reading import ClubSheet
from common.forms import line_field
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.matching import Match
from movies.imports.forms import DATE_ORDERS, SCALES
from movies.imports.planning import label
from movies.imports.reading import limits
from movies.imports.reading.columns import FIELDS
from movies.imports.reading.history import NO_COLUMN, Answers, QuestionError
from movies.models import Film

MAX_BYTES = limits.IN_A_REQUEST.upload_bytes
CANDIDATES_OFFERED = 8
# No user name and no id starts with these.
NOBODY_YET, LEAVE_OUT, ADD = "?", "-", "+"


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
        self.fields |= {f"column_{name}": line_field(200) for name in FIELDS}

    def given(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    def answers(self) -> Answers:
        given = self.given()
        columns = {name: given[f"column_{name}"] for name in FIELDS if f"column_{name}" in given}
        order, encoding = given.get("date_order"), given.get("encoding")
        return Answers(date_order=order, encoding=encoding, columns=columns)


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
        columns: Sequence[SheetColumn],
        matches: dict[FilmDescription, Match],
    ) -> None:
        super().__init__(data, initial={"scale": sheet.likely_scale()})
        self.sheet, self.matches = sheet, matches
        self.members = {member.username: member for member in members}
        self.names = {f"person{n}": name for n, name in enumerate(sheet.people.values())}
        owners = {column.name.casefold(): column.member_id for column in columns}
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
        for field, film in self.doubts.items():
            offered = sorted(matches[film].candidates[:CANDIDATES_OFFERED], key=lambda f: -f.fame)
            self.fields[field] = forms.ChoiceField(
                label=label(film),
                choices={str(each.pk): _described(each) for each in offered}
                | ({ADD: _("None of these: add it")} if film.title else {})
                | {LEAVE_OUT: _("Leave it out")},
            )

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
