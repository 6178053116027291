from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.time_zones import TimeZoneSelect, time_zone_choices
from clubs.forms import PeopleForm
from clubs.models import Guest, Night
from clubs.nights.discussion import MESSAGE_TEXT
from clubs.nights.planning import MAX_DATE_OPTIONS, NOTE, PLACE, THEME, TITLE, Details, slots_of
from clubs.nights.times import Slot
from common.forms import CorrectableForm, TextField
from movies.fields import SpoilerField, StarsField

# The fields of the first date are `date` and `time`, then `date2` and `time2`, and so on.
_SUFFIXES = ["", *map(str, range(2, MAX_DATE_OPTIONS + 1))]
_DATE_FIELDS = {name + suffix for name in ("date", "time") for suffix in _SUFFIXES}


class NightForm(PeopleForm):
    title = TextField(TITLE, label=gettext_lazy("Name"), initial=gettext_lazy("Movie night"))
    place = TextField(PLACE, label=gettext_lazy("Place"))
    picker = forms.ChoiceField(required=False, label=gettext_lazy("Whose pick is it?"))
    theme = TextField(THEME, label=gettext_lazy("Theme"))
    note = TextField(
        NOTE,
        label=gettext_lazy("Note"),
        rows=3,
        help_text=gettext_lazy("What to bring, or how to get in."),
    )
    time_zone = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Time zone"),
        choices=time_zone_choices,
        widget=TimeZoneSelect,
        help_text=gettext_lazy("The hour is in this time zone."),
    )
    allows_rewatches = forms.BooleanField(
        required=False,
        label=gettext_lazy("Suggest rewatches"),
        help_text=gettext_lazy("Otherwise the suggestions are films that nobody coming has seen."),
    )
    has_happened = forms.BooleanField(
        required=False,
        label=gettext_lazy("This night has already happened"),
        help_text=gettext_lazy("Tick this to give a date in the past."),
    )

    def __init__(
        self, viewer: Member, *args: Any, pickers: Collection[Member], **options: Any
    ) -> None:
        super().__init__(viewer, *args, **options)
        self.pickers = {member.username: member for member in pickers}
        self.offer("picker", pickers, blank=_("Nobody’s: we vote"))
        self.initial.setdefault("time_zone", viewer.time_zone)
        for suffix in _SUFFIXES:
            self.fields[f"date{suffix}"] = forms.DateField(
                required=False,
                label=_("Date %(number)s") % {"number": suffix} if suffix else _("Date"),
                widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            )
            self.fields[f"time{suffix}"] = forms.TimeField(
                required=False,
                label=_("Hour %(number)s") % {"number": suffix} if suffix else _("Hour"),
                widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
            )

    def other_dates(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((self[f"date{suffix}"], self[f"time{suffix}"]) for suffix in _SUFFIXES[1:])

    def offers_dates(self) -> bool:
        return any(field.value() for pair in self.other_dates() for field in pair)

    def is_in_the_past(self) -> bool:
        """Whether its one date was refused for that, which `has_happened` would allow."""
        return self.has_error(NON_FIELD_ERRORS, "date_in_past") and not self.offers_dates()

    def clean(self) -> None:
        for suffix in _SUFFIXES:
            date, time = f"date{suffix}", f"time{suffix}"
            if self.cleaned_data.get(time) and not (self.cleaned_data.get(date) or self.errors):
                self.add_error(date, ValidationError(_("An hour needs a date."), code="no_date"))

    def details(self) -> Details:
        data = self.cleaned_data
        details = Details(
            theme=data["theme"],
            place=data["place"],
            note=data["note"],
            allows_rewatches=data["allows_rewatches"],
            time_zone=data["time_zone"] or self.initial["time_zone"],
            dates=[
                Slot(data[f"date{suffix}"], data[f"time{suffix}"] or data["time"])
                for suffix in _SUFFIXES
                if data[f"date{suffix}"]
            ],
            has_happened=data["has_happened"],
            invited=self.chosen(),
        )
        # A picker who is hidden from the viewer is not among the choices, and must stay.
        if "picker" in data and (data["picker"] or not self.initial.get("has_hidden_picker")):
            details["picker"] = self.pickers.get(data["picker"])
        return details


class NewNightForm(NightForm, CorrectableForm):
    pass


class EditNightForm(NightForm):
    """Saves only what was changed on the screen, so that an old tab undoes nothing done since."""

    def __init__(self, viewer: Member, *args: Any, **options: Any) -> None:
        super().__init__(viewer, *args, **options)
        # A script's post may not say what was shown, and then all of it counts.
        knows_shown = not self.is_bound or self.add_initial_prefix("title") in self.data
        for name in self.fields.keys() - {"friends", "names", "has_happened"}:
            self.fields[name].show_hidden_initial = knows_shown

    def clean(self) -> None:
        shown = {name for name, field in self.fields.items() if field.show_hidden_initial}
        untouched = shown.difference(self.changed_data)
        if shown and not untouched >= _DATE_FIELDS and any(map(self._is_outdated, _DATE_FIELDS)):
            raise ValidationError(
                _("The night’s dates have changed since you opened this form. Open it again."),
                code="dates_changed",
            )
        for name in untouched:
            self.errors.pop(name, None)
            self.cleaned_data[name] = self.initial.get(name, self.fields[name].to_python(None))
        super().clean()

    def _is_outdated(self, name: str) -> bool:
        shown = self.data.get(self.add_initial_prefix(name))
        return self.fields[name].has_changed(self.initial.get(name), shown)


def initial_for(night: Night, pickers: Sequence[Member]) -> dict[str, Any]:
    names = ("title", "theme", "place", "note", "time_zone", "allows_rewatches")
    initial = {name: getattr(night, name) for name in names} | {"has_happened": night.is_over}
    for suffix, slot in zip(_SUFFIXES, slots_of(night), strict=False):
        initial |= {f"date{suffix}": slot.date, f"time{suffix}": slot.time}
    if night.picker and night.picker in pickers:
        return initial | {"picker": night.picker.username}
    return initial | {"has_hidden_picker": bool(night.picker_id or night.sheet_picker_id)}


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=[(state, state) for state in Guest.ANSWERS])


class ScoreForm(forms.Form):
    stars = StarsField()


class MessageForm(CorrectableForm):
    text = TextField(
        MESSAGE_TEXT,
        label=gettext_lazy("Your message"),
        rows=3,
        help_text=gettext_lazy("Type @ and a first name or a user name to tell someone."),
    )
    spoiler = SpoilerField()
